import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Runs HDFS and YARN, one node each, until it is killed.
 *
 * <p>Arguments: the settings file, and the folder that serves as HADOOP_HOME. The file "ready"
 * appears there once clients can connect.
 */
public final class Sandbox {
  public static void main(String[] args) {
    try {
      start(Path.of(args[0]), Path.of(args[1]));
      Thread.currentThread().join();
    } catch (Throwable error) {
      error.printStackTrace();
      // The servers' threads would keep a half-started cluster alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void start(Path settingsFile, Path home) throws Exception {
    Properties settings = new Properties();
    try (Reader reader = Files.newBufferedReader(settingsFile)) {
      settings.load(reader);
    }
    Configuration conf = new YarnConfiguration();
    for (String name : settings.stringPropertyNames()) {
      conf.set(name, settings.getProperty(name).replace("%HOME%", home.toString()));
    }

    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, home.resolve("hdfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());

    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 1);
    yarn.init(conf);
    gatherLogs(yarn.getNodeManager(0).getConfig(), home.resolve("logs/userlogs"));
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(60_000)) {
      throw new IllegalStateException("the node manager did not connect");
    }

    writeSiteFiles(yarn.getConfig(), home.resolve("etc"));
    Files.createFile(home.resolve("ready"));
  }

  /** The mini cluster spreads logs over folders of its own choice, and mrjob looks in one. */
  private static void gatherLogs(Configuration node, Path userlogs) throws Exception {
    Files.createDirectory(userlogs);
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
