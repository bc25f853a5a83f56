scheduler: greedy
rerun-incomplete: true
show-failed-logs: true
quiet: [host, reason]
