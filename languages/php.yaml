php:
  name: PHP
  secondary: true
  extensions: [.php]
  package: php-cli
  tools: [php]
  versioned: [/etc/php/*/cli/conf.d]
  grants: ['{home}/lib/php', /usr/share/php*, /etc/php]
  compile: '{php} -n -d display_errors=stderr -l {main}'
  run: '{php} -d memory_limit=-1 -d display_errors=stderr -d log_errors=0 -d short_open_tag=1 {main}'
  memory_allowance: 32MB
  out_of_memory: ['Out of memory (allocated']
  probes:
    AC: '<?php fscanf(STDIN, "%d %d", $a, $b); echo $a + $b, "\n";'
    TLE: '<?php while (true);'
    MLE: '<?php echo strlen(str_repeat("x", 256 << 20));'
