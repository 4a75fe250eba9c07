bash:
  name: Bash
  secondary: true
  accessory: true
  extensions: [.sh, .bash]
  package: bash
  tools: [bash]
  allow: [files, processes]
  grants: [/bin, /usr/bin, /etc/alternatives, /usr/libexec/coreutils, /usr/share/awk, /usr/share/perl*]
  compile: ['{bash}', -c, 'for name; do "$BASH" -n -O extglob "$name" || exit; done', bash, '{sources}']
  run: '{bash} {main}'
  out_of_memory: [cannot allocate, memory exhausted]
  probes:
    AC: read -r a b; echo "$a $b" | awk '{ print $1 + $2 }'
    TLE: 'while :; do :; done'
    MLE: head -c 256M /dev/urandom | tr -d '\n' | tail -n 1 | wc -c
