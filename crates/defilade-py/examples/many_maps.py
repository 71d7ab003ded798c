"""Analyses many generated maps on a local Dask cluster. Terrain and Analysis go over as pickles."""

import defilade
import numpy as np
from distributed import Client, LocalCluster

MAPS = 8


def generate(seed: int) -> defilade.Terrain:
    blocks = np.random.default_rng(seed).random((8, 12)) > 0.25
    return defilade.Terrain(blocks.repeat(6, axis=0).repeat(6, axis=1))


def analyse(terrain: defilade.Terrain) -> defilade.Analysis:
    # The cluster has a process for each core already.
    defilade.set_threads(1)
    return defilade.Analysis(terrain)


def main() -> None:
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with cluster, Client(cluster) as client:
        analyses = client.gather(client.map(analyse, [generate(seed) for seed in range(MAPS)]))
    for seed, analysis in enumerate(analyses):
        regions, shares = analysis.partition().regions(), analysis.traffic().chokes
        print(f"map {seed}: {len(regions)} regions, busiest choke {shares.max(initial=0):.0%}")


if __name__ == "__main__":
    main()
