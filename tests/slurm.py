"""A real one-node Slurm on loopback, from Debian's packages."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

# The executor plugin clears SLURM_CONF, so the configuration has to be in the usual place.
SYSTEM = Path("/etc/slurm")
CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
TaskProlog={prolog}
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=100000 Gres=gpu:2
PartitionName=wrong Nodes={host} Default=YES
PartitionName=cpu Nodes={host}
PartitionName=gpu Nodes={host}
"""


@contextmanager
def one_node_slurm(folder, prolog):
    """`prolog` is a script that runs before each job's command."""
    refuse = pytest.fail if os.environ.get("REQUIRE_SLURM") else pytest.skip
    if os.geteuid() != 0 or not all(map(shutil.which, ["munged", "slurmctld", "slurmd", "sbatch"])):
        refuse("needs root, and Debian's slurmctld, slurmd, slurm-client and munge")
    if (SYSTEM / "slurm.conf").exists() or (SYSTEM / "gres.conf").exists():
        refuse(f"{SYSTEM} already configures a Slurm, which this test will not touch")

    host = socket.gethostname().partition(".")[0]
    files = {
        "slurm.conf": CONFIGURATION.format(host=host, folder=folder, prolog=prolog),
        # Any character device can stand for a GPU.
        "gres.conf": "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n",
    }
    (folder / "munge.key").write_bytes(os.urandom(128))
    munge = {"key-file": "key", "socket": "socket", "pid-file": "pid", "seed-file": "seed"}
    options = [f"--{option}={folder}/munge.{suffix}" for option, suffix in munge.items()]
    with ExitStack() as stack:
        for name, text in files.items():
            (SYSTEM / name).write_text(text)
            stack.callback((SYSTEM / name).unlink)
        for command in (["munged", "-Ff", *options], ["slurmctld", "-D"], ["slurmd", "-D"]):
            log = stack.enter_context((folder / f"{command[0]}.log").open("w"))
            daemon = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            stack.callback(daemon.terminate)
            time.sleep(1)
        _wait_until_idle(folder)
        stack.callback(subprocess.run, ["scancel", "--user=root"])
        yield


def submitted_jobs():
    """Each job's fields as `scontrol` names them."""
    listing = subprocess.check_output(["scontrol", "--oneliner", "show", "jobs"], text=True)
    return [
        dict(field.split("=", 1) for field in line.split() if "=" in field)
        for line in listing.splitlines()
    ]


def _wait_until_idle(folder):
    for _ in range(60):
        if "idle\n" in subprocess.getoutput("sinfo --noheader --format=%T") + "\n":
            return
        time.sleep(1)
    pytest.fail("\n".join(log.read_text() for log in folder.glob("*.log")))
