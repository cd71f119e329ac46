import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import flyaway
import numpy as np
import pytest

GREY = np.full((30, 40, 3), 128, np.uint8)


@pytest.mark.parametrize(
    "photo, options, kind, words",
    [
        (GREY, {}, TypeError, "needs one of"),
        (GREY, {"mask": GREY, "point": (1, 1)}, TypeError, "Only one kind"),
        (GREY, {"mask": GREY, "fether": 1}, TypeError, "Did you mean 'feather'"),
        (GREY, {"mask": GREY, "feather": -1}, flyaway.Error, "feather: expected a number from 0"),
        (GREY, {"mask": GREY, "feather": [1]}, TypeError, "feather takes a float"),
        (GREY, {"mask": GREY, "not_point": (1, 1)}, TypeError, "not_point needs"),
        (GREY, {"box": (1, 2, 3)}, ValueError, "x, y, width, height"),
        (GREY, {"point": (np.nan, 2)}, ValueError, "x, y"),
        (GREY, {"trimap": GREY}, flyaway.Error, "The trimap: "),
        (GREY, {"mask": np.eye(50)[:9]}, flyaway.Error, "another shape"),
        (GREY, {"subject": True, "models": "."}, flyaway.MissingModel, "sam2.1"),
        (GREY, {"mask": GREY, "device": "no such thing"}, flyaway.Error, "no such thing"),
        (GREY.astype(float), {"mask": GREY}, ValueError, "Divide them by 255"),
        (GREY.transpose(2, 0, 1), {"mask": GREY}, ValueError, "at most 4 channels"),
        (GREY.astype(complex), {"mask": GREY}, TypeError, "complex"),
        (-GREY.astype(int), {"mask": GREY}, ValueError, "outside 0 to 65535"),
        (GREY.astype(int) * 512, {"mask": GREY}, ValueError, "outside 0 to 65535"),
        (GREY[:0], {"mask": GREY}, ValueError, "shape"),
        (np.zeros((1, 70000), np.uint8), {"mask": GREY}, flyaway.Error, "past the limit"),
        (7, {"mask": GREY}, TypeError, "not int"),
        ("absent.jpg", {"mask": GREY}, FileNotFoundError, "absent.jpg"),
        (__file__, {"mask": GREY}, flyaway.Error, "test_failures.py"),
    ],
)
def test_bad_input_names_its_cause(photo, options, kind, words):
    with pytest.raises(kind, match=words):
        flyaway.matte(photo, **options)


def test_notices_are_warnings(photo):
    with pytest.warns(UserWarning, match="was scaled"):
        flyaway.matte(photo, trimap="cat_trimap.png")


def test_threads_and_spawned_processes_agree(photo, trimap):
    work = partial(flyaway.matte, trimap=trimap)
    photos = [np.roll(photo, turn, 2) for turn in range(4)]
    expected = [work(each) for each in photos]
    for pool in (ThreadPoolExecutor(4), ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))):
        with pool:
            np.testing.assert_array_equal(list(pool.map(work, photos)), expected)
            with pytest.raises(flyaway.Error):
                pool.submit(work, GREY[:3]).result()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_after_first_use_raises(photo, trimap):
    flyaway.matte(photo, trimap=trimap)
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(RuntimeError, match="spawn"):
        pool.apply_async(flyaway.matte, [photo], {"trimap": trimap}).get(60)


def python(script, **variables):
    command = [sys.executable, "-c", f"import flyaway\n{script}"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=300)


def test_ctrl_c_stops_a_call_and_the_next_one_works():
    # The driver's threads start within the call. Another Python thread can see that only if the GIL is free.
    finished = python("""
import os, signal, threading, time, warnings
import numpy as np
warnings.simplefilter("error")
threads = len(os.listdir("/proc/self/task"))
def interrupt():
    while len(os.listdir("/proc/self/task")) < threads + 3:
        time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    flyaway.matte("cat.jpg", trimap="cat_trimap.png", size="8000x8000", smooth=99, shift=150)
except KeyboardInterrupt:
    print(flyaway.matte("cat.jpg", trimap="cat_trimap.png").max())
""")
    assert finished.stdout == "1.0\n", finished.stderr


def test_without_a_device_it_says_what_to_install(folder):
    finished = python("flyaway.matte('cat.jpg', trimap='cat_trimap.png')", OCL_ICD_VENDORS=str(folder))
    assert "flyaway.Error: No OpenCL device" in finished.stderr and "pocl-opencl-icd" in finished.stderr
