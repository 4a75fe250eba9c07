r:
  name: R
  secondary: true
  accessory: true
  extensions: [.r]
  package: r-base-core
  tools: [Rscript]
  versioned: ['{home}/lib/R/lib/libR.so', '{home}/lib/R/site-library', /usr/local/lib/R/site-library]
  # It is started by a shell script, and does not start without a temporary folder.
  allow: [files, processes]
  grants:
    ['{home}/lib/R', /usr/lib/libR.so, /usr/local/lib/R, /usr/share/R, /etc/R, /etc/os-release, /bin/sh, /bin/bash,
     /bin/sed, /usr/bin/sed, /bin/rm, /usr/bin/rm, /usr/bin/uname, /usr/bin/which]
  environment: [OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1, R_PROFILE_USER=judge.Rprofile]
  # Only a profile can raise the limit on recursion before the program starts.
  compile:
    - '{Rscript}'
    - --vanilla
    - --default-packages=base
    - -e
    - for (name in commandArgs(TRUE)) parse(name); writeLines("options(expressions = 500000)", "judge.Rprofile")
    - '{sources}'
  run: '{Rscript} --no-site-file --max-ppsize=500000 {main}'
  memory_allowance: 64MB
  out_of_memory: [cannot allocate]
  probes:
    AC: cat(sum(head(scan("stdin", quiet = TRUE))), "\n")
    TLE: repeat {}
    MLE: cat(length(rep(1.5, 2^25)))
