import asyncio

import pytest

from mlir_ls.base import scheduler as scheduling
from mlir_ls.base.jobs import give_way
from mlir_ls.base.scheduler import Priority, Scheduler, Slots, wait


@pytest.fixture
def scheduler(monkeypatch):
    """Its jobs are interrupted wherever they give way."""
    monkeypatch.setattr(scheduling, "_TURN", -1)
    monkeypatch.setattr(scheduling, "_BACKGROUND_TURN", -1)
    return Scheduler()


def counting(seen, name, count=2):
    def work():
        try:
            for number in range(count):
                seen.append(f"{name}{number}")
                give_way()
        finally:
            seen.append(f"{name}.")
        return name

    return work


async def test_the_most_urgent_runs_first_and_equals_take_turns(scheduler):
    seen = []
    priorities = {"r": Priority.BACKGROUND, "a": Priority.SCREEN, "b": Priority.SCREEN, "e": Priority.EDIT}
    jobs = [scheduler.start(counting(seen, name), priority) for name, priority in priorities.items()]
    assert seen == []
    assert await asyncio.gather(*(job.outcome for job in jobs)) == ["r", "a", "b", "e"]
    assert " ".join(seen) == "e0 e1 e. a0 b0 a1 b1 a. b. r0 r1 r."


async def test_cancelling_an_owner_unwinds_its_jobs_at_once(scheduler):
    seen = []
    endless = scheduler.start(counting(seen, "a", 10**9), Priority.SCREEN, "file")
    later = scheduler.start(counting(seen, "b"), Priority.SCREEN, "file", after=60)
    await scheduler.start(counting([], "other"), Priority.SCREEN, "other file").outcome
    scheduler.cancel("file")
    assert seen[-1] == "a." and "b0" not in seen
    assert endless.outcome.cancelled() and later.outcome.cancelled()


async def test_a_job_takes_the_place_of_its_namesake(scheduler):
    seen = []
    scheduler.start(counting(seen, "old", 0), Priority.SCREEN, "file", "read")
    await scheduler.start(counting(seen, "new", 0), Priority.SCREEN, "file", "read").outcome
    assert seen == ["new."] and not scheduler.has("file", "read")


async def test_a_job_may_cancel_itself(scheduler):
    seen = []

    def work():
        scheduler.cancel("file")
        counting(seen, "a")()

    await asyncio.wait([scheduler.start(work, Priority.SCREEN, "file").outcome])
    assert seen == ["a0", "a."]


async def test_others_run_while_one_waits(scheduler):
    gate = asyncio.get_running_loop().create_future()
    waiting = scheduler.start(lambda: wait(gate), Priority.REQUEST)
    scheduler.start(lambda: gate.set_result("opened"), Priority.BACKGROUND)
    assert await waiting.outcome == "opened"


async def test_a_fault_reaches_a_request_and_is_otherwise_logged(scheduler, caplog):
    with pytest.raises(ZeroDivisionError):
        await scheduler.answer(lambda: 1 / 0)
    assert not caplog.text
    await asyncio.wait([scheduler.start(lambda: 1 / 0, Priority.SCREEN).outcome])
    assert "ZeroDivisionError" in caplog.text


async def test_cancelling_a_request_stops_its_work(scheduler):
    seen = []
    request = asyncio.ensure_future(scheduler.answer(counting(seen, "a", 10**9)))
    while not seen:
        await asyncio.sleep(0)
    request.cancel()
    await asyncio.wait([request])
    assert seen[-1] == "a."


async def test_slots_bound_how_many_run_at_once(scheduler):
    slots, running, counts = Slots(2), set(), []

    def work():
        with slots.taking():
            running.add(token := object())
            counts.append(len(running))
            wait(asyncio.sleep(0.001))
            running.remove(token)

    await asyncio.gather(*(scheduler.start(work, Priority.SCREEN).outcome for _ in range(9)))
    assert (len(counts), max(counts)) == (9, 2)
