import gc
import time


def best_of(*jobs, rounds=5):
    """The fastest run of each job. They take turns, so that a busy spell on the machine hits them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for rank, job in enumerate(jobs):
            gc.collect()
            start = time.perf_counter()
            kept = job()
            best[rank] = min(best[rank], time.perf_counter() - start)
            del kept
    return best


def seconds(job):
    """How long one run takes, and what it gives."""
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result
