import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeEventType;

/**
 * Runs HDFS and YARN, with two nodes each, until it is killed.
 *
 * <p>Arguments: the settings file, and the folder that serves as HADOOP_HOME. The file "ready"
 * appears there once clients can connect.
 *
 * <p>To lose a node, write its node manager's port into the file "lose-node" in that folder. The
 * node manager and one data node then stop. Remove the file to get a new node in their place. The
 * file "node-lost" exists while the node is away.
 */
public final class Sandbox {
  private static final int NODES = 2;

  public static void main(String[] args) {
    try {
      run(Path.of(args[0]), Path.of(args[1]));
    } catch (Throwable error) {
      error.printStackTrace();
      // The servers' threads would keep a half-started cluster alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void run(Path settingsFile, Path home) throws Exception {
    Properties settings = new Properties();
    try (Reader reader = Files.newBufferedReader(settingsFile)) {
      settings.load(reader);
    }
    Configuration conf = new YarnConfiguration();
    for (String name : settings.stringPropertyNames()) {
      conf.set(name, settings.getProperty(name).replace("%HOME%", home.toString()));
    }

    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(conf, home.resolve("hdfs").toFile()).numDataNodes(NODES).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());

    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", NODES);
    yarn.init(conf);
    NodeManager[] managers = new NodeManager[NODES];
    for (int node = 0; node < NODES; node++) {
      managers[node] = yarn.getNodeManager(node);
      gatherLogs(managers[node].getConfig(), home.resolve("logs/userlogs"));
    }
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(60_000)) {
      throw new IllegalStateException("the node managers did not connect");
    }

    writeSiteFiles(yarn.getConfig(), home.resolve("etc"));
    Files.createFile(home.resolve("ready"));
    while (true) {
      loseNodeWhenAsked(hdfs, yarn, managers, home);
    }
  }

  private static void loseNodeWhenAsked(
      MiniDFSCluster hdfs, MiniMRYarnCluster yarn, NodeManager[] managers, Path home)
      throws Exception {
    Path request = home.resolve("lose-node");
    while (!Files.exists(request) || Files.size(request) == 0) {
      Thread.sleep(50);
    }
    int port = Integer.parseInt(Files.readString(request).trim());
    int node = 0;
    while (managers[node].getNMContext().getNodeId().getPort() != port) {
      node++;
    }
    DatanodeID dataNodeId = hdfs.getDataNodes().get(node).getDatanodeId();
    MiniDFSCluster.DataNodeProperties dataNode = hdfs.stopDataNode(node);
    Context lost = managers[node].getNMContext();
    lost.getNodeStatusUpdater().stop();
    // HDFS and YARN would each wait ten minutes for a heartbeat, and then do this.
    hdfs.setDataNodeDead(dataNodeId);
    RMNodeEvent expiry = new RMNodeEvent(lost.getNodeId(), RMNodeEventType.EXPIRE);
    yarn.getResourceManager().getRMContext().getDispatcher().getEventHandler().handle(expiry);
    Files.createFile(home.resolve("node-lost"));
    managers[node].stop();

    while (Files.exists(request)) {
      Thread.sleep(50);
    }
    hdfs.restartDataNode(dataNode, true);
    hdfs.waitActive();
    Configuration settings = new YarnConfiguration(managers[node].getConfig());
    String tracker = YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS;
    settings.set(tracker, yarn.getConfig().get(tracker));
    managers[node] = new NodeManager();
    managers[node].init(settings);
    managers[node].start();
    Files.delete(home.resolve("node-lost"));
  }

  /** The mini cluster spreads logs over folders of its own choice, and mrjob looks in one. */
  private static void gatherLogs(Configuration node, Path userlogs) throws Exception {
    Files.createDirectories(userlogs);
    for (String folder : node.getStrings(YarnConfiguration.NM_LOG_DIRS)) {
      Files.delete(Path.of(folder));
      Files.createSymbolicLink(Path.of(folder), userlogs);
    }
  }

  /** Tells clients the settings, and the ports that the servers chose. */
  private static void writeSiteFiles(Configuration live, Path folder) throws Exception {
    Configuration site = new Configuration(false);
    for (Map.Entry<String, String> entry : live) {
      String[] sources = live.getPropertySources(entry.getKey());
      if (sources == null || !sources[0].endsWith(".xml")) {
        site.set(entry.getKey(), entry.getValue());
      }
    }
    // This names a class from the mini clusters' jars, which jobs do not have.
    site.unset("net.topology.node.switch.mapping.impl");
    // Each component's defaults override the site files read before them, so all four say it all.
    for (String component : List.of("core", "hdfs", "yarn", "mapred")) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(component + "-site.xml"))) {
        site.writeXml(out);
      }
    }
  }
}
