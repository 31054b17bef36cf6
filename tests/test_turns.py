import pytest

from mlir_ls.turns import Job, give_way


def counting(seen):
    try:
        for number in range(3):
            seen.append(number)
            give_way()
    finally:
        seen.append("end")
    return "done"


def test_a_job_runs_only_in_its_turns():
    seen = []
    job = Job(lambda: counting(seen))
    assert seen == []
    job.take_turn(0)
    give_way()
    assert seen == [0]
    job.take_turn(60)
    assert (seen, job.outcome.result()) == ([0, 1, 2, "end"], "done")


def test_an_abandoned_job_unwinds():
    seen = []
    job = Job(lambda: counting(seen))
    job.take_turn(0)
    job.abandon()
    assert seen == [0, "end"]
    assert job.outcome.cancelled()


def test_a_fault_reaches_the_caller():
    job = Job(lambda: 1 / 0)
    job.take_turn(0)
    with pytest.raises(ZeroDivisionError):
        job.outcome.result()
