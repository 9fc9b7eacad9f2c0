"""Run as a program: for each point, a run that is killed there, or whose disk is full there, in a folder of its own."""

import os
import resource
import signal
import sqlite3
import sys
from itertools import count

import ontobase

how, *points = sys.argv[1:]
ontology = ontobase.load_ontology("shop.yaml")
ontobase.extract(ontology, "ads", db="warm.db", jobs=0)
connect = sqlite3.connect


def dying_at(point):
    statements = count()

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda _: next(statements) == point and os.kill(os.getpid(), signal.SIGKILL))
        return connection

    return watched


for point in map(int, points):
    if not os.fork():
        if how == "kill":
            sqlite3.connect = dying_at(point)
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (point, point))
        try:
            ontobase.stream_records(ontology, "ads", db=f"{point}.db", jobs=0).store()
        except ontobase.OutputError:
            os._exit(3)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
