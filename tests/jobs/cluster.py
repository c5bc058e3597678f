"""A Dask cluster on this computer alone. Import `scheduler` into a conftest to use it."""

import pytest


@pytest.fixture
def scheduler(tmp_path, monkeypatch):
    """The address of a cluster that listens on the loopback interface, with no dashboard."""
    from distributed import LocalCluster

    # Left alone, Dask finds this computer's address by asking for a route to a public host.
    monkeypatch.setattr("distributed.utils._get_ip", lambda *_, **__: "127.0.0.1")
    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        worker_dashboard_address=None,
        local_directory=str(tmp_path / "dask"),
        memory_limit=0,
    ) as cluster:
        yield cluster.scheduler_address
