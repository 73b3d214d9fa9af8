"""A worker whose every move is scripted, so that tests can inflict faults on the runner for real.

Its script is script.json, in the folder above its own. It logs what it does to log.jsonl there.
"""

import ctypes
import json
import os
import signal
import sys
import time

HOME = os.path.dirname(os.path.dirname(os.path.abspath(sys.argv[0])))
with open(f"{HOME}/script.json") as script_file:
    SCRIPT = json.load(script_file)
OPTIONS = dict(zip(sys.argv[1::2], sys.argv[2::2], strict=False))
DEVICE = int(OPTIONS.get("--device", 0))
HISTORY = []


def log(event, **facts):
    line = json.dumps({"event": event, "pid": os.getpid(), "device": DEVICE, **facts})
    with open(f"{HOME}/log.jsonl", "a") as stream:
        stream.write(line + "\n")


def send_bytes(data):
    with open(int(OPTIONS["--results"]), "wb", closefd=False) as stream:
        stream.write(data)


def send(event, **fields):
    send_bytes(json.dumps({"event": event, **fields}).encode() + b"\n")


def flagged(name):
    return os.path.exists(f"{HOME}/{name}")


def flag(name):
    """Raises a flag that outlasts this process, and says whether it was already raised."""
    raised = flagged(name)
    open(f"{HOME}/{name}", "w").close()
    return raised


def die(number, _frame=None, **last_words):
    send("dying", calls=["fakeLaunch(7) = ?"], **last_words)
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)


def misbehave(action):
    """Does what a broken driver might do at any time."""
    if action == "crash":
        os.write(2, b"driver: \x1b[31mabout to fall \xff\n")
        die(signal.SIGABRT)
    if action == "crash-in-own-code":
        die(signal.SIGFPE, in_own_code=True)
    if action == "exit-0":
        os._exit(0)
    if action == "leave-child":
        if os.fork() != 0:
            os._exit(0)
        log("child")
    if action == "hang-deaf":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if action == "close-pipe":
        os.close(int(OPTIONS["--results"]))
    if action in ("hang", "hang-deaf", "close-pipe", "leave-child"):
        time.sleep(600)
    if action == "flood":
        for _ in range(2000):
            os.write(1, b'{"event": "result", "status": "pass"}\n' * 256)
    while action == "flood-forever":
        os.write(2, b"x" * 65536)
    while action == "flood-results":
        send_bytes(b"x" * 65536)
    if action == "garble":
        send_bytes(b"\x00\xfe{not json\n")


def describe():
    misbehave(SCRIPT.get("init_with", {}).get(OPTIONS.get("--defect"), SCRIPT.get("init")))
    count = SCRIPT.get("devices", 1)
    if flagged("unplugged") or DEVICE in SCRIPT.get("absent_devices", []):
        return send("absent", reason="no device answers")
    if count <= DEVICE:
        return send("refused", reason=f"there is no device {DEVICE}")
    devices = [
        {"index": n, "name": f"Fake {n}", "bus_id": f"fake:{n}", "properties": {"Wave size": "32"}}
        for n in range(count)
    ]
    implementation = {
        "adapter": "reference",
        "contract": "core",
        "device": f"Fake {DEVICE}",
        "driver_version": "2.0" if flagged("upgraded") else "1.0",
        "mp_count": 8,
        "emulated": True,
        "defect": OPTIONS.get("--defect"),
        "device_index": DEVICE,
        "bus_id": f"fake:{DEVICE}",
    }
    implementation |= SCRIPT.get("implementation", {})
    name = implementation["contract"]
    levels = {
        case["id"]: case["levels"][name] for case in SCRIPT["cases"] if name in case["levels"]
    }
    contract = {"definition": [], "levels": levels, "record": SCRIPT.get("record", {})}
    return send(
        "described",
        implementation=implementation,
        contract=contract,
        devices=devices,
        allows_spares=SCRIPT.get("spares", False),
    )


def attach():
    log("attach")
    time.sleep(SCRIPT.get("attach_seconds", 0))
    misbehave(SCRIPT.get("attach"))
    if SCRIPT.get("attach") == "unusable":
        send("unusable", reason="the device is in an exclusive mode")
        sys.exit()
    log("attached")
    send("attached")


def count_logged(event):
    with open(f"{HOME}/log.jsonl") as stream:
        return stream.read().count(f'"event": "{event}"')


def run(case):
    action = case.get("with", {}).get(OPTIONS.get("--defect"), case.get("does", "pass"))
    log("begin", case=case["id"], gtest=[name for name in os.environ if "GTEST" in name])
    time.sleep(case.get("seconds", 0))
    for step in range(case.get("steps", 0)):
        send("progress", text=f"step {step}")
        time.sleep(0.25)
    if "raises" in case:
        flag(case["raises"].format(device=DEVICE))
    while "awaits" in case and not flagged(case["awaits"].format(other=1 - DEVICE)):
        time.sleep(0.01)
    while any(count_logged(event) < count for event, count in case.get("lasts_until", {}).items()):
        time.sleep(0.01)
    time.sleep(case.get("then_seconds", 0))
    if action == "fail-then-hang":
        action = "hang" if flag(f"{case['id']}.tried") else "fail"
    if action == "fail-once":
        action = "pass" if flag(f"{case['id']}.tried") else "fail"
    if action == "fail-in-a-later-process":
        action = "fail" if flag(f"{case['id']}.tried") else "pass"
    if action == "fail-after":
        action = "fail" if case["after"] in HISTORY else "pass"
    misbehave(action)
    HISTORY.append(case["id"])
    broken = flagged("unplugged") or flagged("wedged")
    status = "fail" if broken else action if action in ("fail", "inconclusive") else "pass"
    result = {
        "id": case["id"],
        **case["levels"]["core"],
        "status": status,
        "reason": "" if status == "pass" else "17 MPs, not 16",
        "failures": [],
        "calls": [],
        "observed": {},
        "measurements": {},
        "figures": [],
        "healthy": not broken,
        "retire": False,
    }
    log("end", case=case["id"])
    send("result", **result | case.get("result", {}))


def main():
    if sys.argv[1:] == ["--list"]:
        print(json.dumps({"contracts": ["core", "other"], "cases": SCRIPT["cases"]}))
        return
    parent = os.getppid()
    ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG, as the protocol promises.
    if os.getppid() != parent:
        return
    signal.signal(signal.SIGTERM, die)
    log("start", options=OPTIONS)
    if SCRIPT.get("open") in ("absent", "refused", "unusable"):
        send(SCRIPT["open"], reason="looked for libfake.so.1")
        return
    misbehave(SCRIPT.get("open"))
    send("ready", contract="core", newer_than_contract=SCRIPT.get("newer", False))
    cases = {case["id"]: case for case in SCRIPT["cases"]}
    with open(int(OPTIONS["--commands"])) as commands:
        for command in map(json.loads, commands):
            if "describe" in command:
                log("describe")
                describe()
            elif "attach" in command:
                attach()
            else:
                run(cases[command["run"]])
    log("dismissed")
    time.sleep(SCRIPT.get("exit_seconds", 0))
    misbehave(SCRIPT.get("exit"))
    log("exit")


main()
