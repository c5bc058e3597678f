import os
import time

import psutil
import pytest

from gamecore import GameError
from gamecore.jobs.child import Died
from gamecore.jobs.child_main import notify
from gamecore.jobs.executor import Jobs
from tests.jobs.processes import running, wait_until


def test_a_job_that_ends_its_process_fails_alone():
    with Jobs(workers=2) as jobs:
        done = dict(jobs.each(lambda n: os._exit(1) if n == 2 else n * n, range(6)))
    assert isinstance(done.pop(2).exception(), Died)
    assert {n: future.result() for n, future in done.items()} == {0: 0, 1: 1, 3: 9, 4: 16, 5: 25}


def test_items_are_drawn_only_a_little_ahead():
    drawn = []
    with Jobs(workers=1) as jobs:
        items = (drawn.append(n) or n for n in range(30))
        leads = [len(drawn) - taken for taken, _ in enumerate(jobs.each(abs, items))]
    assert len(leads) == 30 and max(leads) == 2


@pytest.mark.parametrize("place", ["here", "cluster"])
def test_leaving_the_block_kills_a_running_job(place, request):
    scheduler = request.getfixturevalue("scheduler") if place == "cluster" else None
    heard = []
    with Jobs(workers=1, scheduler=scheduler, on_message=heard.append) as jobs:
        jobs.submit("endless", lambda: (notify(os.getpid()), time.sleep(600)))
        worker = psutil.Process(wait_until(lambda: heard)[0])
        assert running([worker])
    assert wait_until(lambda: not running([worker]))


def test_no_workers_is_refused():
    with pytest.raises(GameError, match="at least 1"):
        Jobs(workers=0)
