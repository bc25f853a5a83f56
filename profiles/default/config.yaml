scheduler: greedy
rerun-incomplete: true
quiet: [host, reason]
