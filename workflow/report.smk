rule tables:
    """Write a study's tables, in CSV, Markdown and LaTeX."""
    input:
        inputs("tables"),
    output:
        "results/{suite}/tables/{study}/.done",
    log:
        "results/logs/tables/{study}/{suite}.log",
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        instructions=instructions("tables"),
    shell:
        "roadtest_job {log:q} tables {params.instructions} {output:q}"


rule figures:
    """Draw a study's figures, in PNG and PDF."""
    input:
        inputs("figures"),
    output:
        "results/{suite}/figures/{study}/.done",
    log:
        "results/logs/figures/{study}/{suite}.log",
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        instructions=instructions("figures"),
    shell:
        "roadtest_job {log:q} figures {params.instructions} {output:q}"


rule scorecard:
    """Judge each published claim, from the tables alone."""
    input:
        inputs("scorecard"),
    output:
        "results/{suite}/scorecard.csv",
    log:
        "results/logs/scorecard/{suite}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        instructions=instructions("scorecard"),
    shell:
        "roadtest_job {log:q} scorecard {params.instructions} {output:q}"


rule report:
    """Write the one page that holds everything."""
    input:
        inputs("report"),
    output:
        "results/{suite}/report.html",
    log:
        "results/logs/report/{suite}.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        instructions=instructions("report"),
    shell:
        "roadtest_job {log:q} report {params.instructions} {output:q}"
