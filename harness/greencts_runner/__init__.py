"""Runs the cases, through workers that follow docs/worker-protocol.md.

`execution.execute` is a whole run: pytest, the journal and the device's lock. The supervisor
beneath it needs none of the three:

    target = Target(worker, defect="partition_has_no_effect")
    with Supervisor(target, Policy(retry=False)) as supervisor:
        supervisor.describe()
        cases = [supervisor.run(each) for each in load_catalogue(worker).running_order()]
"""

# For `pytest -p greencts_runner`. It lives with the commands, whose options and reports it shares.
pytest_plugins = ["greencts.pytest_route"]
