import pytest

from wordladder.jobs.kernels.partitions import hadoop_hash, part_of_key, partition_key


@pytest.mark.parametrize("parts", [1, 2, 31, 62, 961])
def test_a_partition_key_names_its_part_and_hashes_to_it(parts):
    for part in range(0, parts, 7):
        key = partition_key(part, parts, f"block {part**3}")
        assert part_of_key(key) == hadoop_hash(key.encode()) % parts == part


def test_a_partition_key_whose_hash_would_wrap_round(monkeypatch):
    monkeypatch.setattr("wordladder.jobs.kernels.partitions._HASHES", 1 << 11)
    for part in range(999):
        assert hadoop_hash(partition_key(part, 999).encode()) % 999 == part
