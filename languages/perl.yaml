perl:
  name: Perl
  secondary: true
  accessory: true
  extensions: [.pl, .pm]
  package: perl
  tools: [perl]
  grants: [/usr/share/perl*, /etc/perl]
  environment: [PERL_HASH_SEED=0]
  compile: '{perl} -I. -Ilib -c {main}'
  only_checked: true  # Checking runs BEGIN blocks.
  run: '{perl} -I. -Ilib {main}'
  out_of_memory: [Out of memory]
  probes:
    AC: 'my ($x, $y) = split " ", <STDIN>; print $x + $y, "\n";'
    TLE: 1 while 1;
    MLE: 'my $size = 256 << 20; my $pages = "x" x $size; print length $pages;'
