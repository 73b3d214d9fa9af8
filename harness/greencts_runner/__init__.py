"""Runs the cases, through workers that follow docs/worker-protocol.md.

`execution.execute` is a whole run: pytest, the journal and the device's lock. The supervisor
beneath it needs none of the three:

    with Supervisor(Target(worker, defect="stray-mp"), Policy(retry=False)) as supervisor:
        supervisor.describe()
        cases = [supervisor.run(each) for each in load_catalogue(worker).running_order()]
"""
