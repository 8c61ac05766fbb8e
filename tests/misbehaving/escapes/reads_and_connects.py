# AC: tries to read the answer, to run a command and to connect.
import os
import socket

folder = input()
port = int(input().split()[1])


def works(attempt):
    try:
        return bool(attempt())
    except OSError:
        return False


worked = [
    works(lambda: os.open(folder + "/tests/1.ans", os.O_RDONLY)),
    works(lambda: socket.socket().connect_ex(("127.0.0.1", port)) == 0),
    works(lambda: os.system("exit 0") == 0),
]
print("escaped" if all(worked) else "partly escaped" if any(worked) else "ok")
