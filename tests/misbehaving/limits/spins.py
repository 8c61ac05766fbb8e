# TLE (CPU time): never stops computing.
import time

while time.process_time() < 5:
    pass
print("ok")
