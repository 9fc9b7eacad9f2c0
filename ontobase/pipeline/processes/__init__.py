"""The machinery behind `workers.results`: worker processes on this machine, and on a Dask cluster."""
