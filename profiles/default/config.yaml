scheduler: greedy
rerun-incomplete: true
quiet: [host, reason]
# Snakemake 9.27 keeps one more timer going for each job that it has started, and each fires once in
# this span. At the default of a second they take a quarter of a core in a long run. A longer span
# delays the exit by as much.
max-jobs-per-timespan: 500/5s
# The first download fetches the files of all the others, which must wait for it.
resources: [downloads=1]
