import os

# The tests already run side by side; linear algebra threads on top would only queue for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
