# The languages that the judge knows, beside those in the other files here. docs/languages.md explains each key.

c:
  name: C17
  family: c
  syntax: c
  native: true
  extensions: [.c]
  headers: [.h]
  package: gcc
  tools: [gcc, as, ld]
  versioned: [/usr/lib*/gcc/*/*/cc1, /usr/lib/*-linux-gnu/libc.a]
  # In Debian 13, the kernel's headers are links into /usr/lib/linux.
  compiler_grants:
    [/usr/include, /usr/lib/linux/uapi, /usr/lib/gcc, /usr/libexec/gcc, '{home}/include/c++', '{home}/lib*/gcc']
  options: [-std=gnu17]
  # On ARM, `char` would be unsigned, and a * b + c would be rounded once instead of twice. Debian 13's static C
  # library crashes in wprintf and wcout unless the linker is told to take the function that -u names.
  compile: >-
    {gcc} {options} -O2 -DONLINE_JUDGE -fsigned-char -ffp-contract=off -fstack-clash-protection -pipe -I. {sources}
    -static -u _IO_wfile_doallocate -lm {flags} -o program
  diagnose: >-
    {gcc} {options} -g -DONLINE_JUDGE -fsigned-char -ffp-contract=off -fsanitize=address,undefined
    -fno-sanitize-recover=all -pipe -I. {sources} -lm {flags} -o program
  # GCC 14 refuses what earlier ones warn of, such as a function that is used without its header.
  optional_flags: [-fpermissive]
  linkers:
    # lld leaves the stack unexecutable, which a nested function needs. Refused here, it goes to the usual linker.
    - ld.lld -fuse-ld=lld -Werror=trampolines -fno-use-linker-plugin -s -Wl,--threads=1,--build-id=none
  keep: [program]
  run: ./program
  static: true
  probes:
    AC: |
      #include <errno.h>
      #include <limits.h>
      #include <math.h>
      #include <stdio.h>
      #include <stdlib.h>
      int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }
    TLE: &c-loop |
      int main(void) { for (volatile int spin = 1; spin;) {} }
    MLE: &c-hoard |
      static volatile char pages[256 << 20];
      int main(void) { for (int at = 0; at < 256 << 20; at += 4096) pages[at] = 1; }
c99: {like: c, name: C99, options: [-std=gnu99]}
c11: {like: c, name: C11, options: [-std=gnu11]}
c17: {like: c}

cpp:
  like: c
  name: C++20
  family: cpp
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  headers: [.h, .hpp, .hh, .hxx, .inl, .tpp]
  package: g++
  tools: [g++, as, ld]
  versioned: [/usr/lib*/gcc/*/*/cc1plus, /usr/lib/gcc/*/*/libstdc++.a, /usr/lib/*-linux-gnu/libc.a]
  options: [-std=gnu++20]
  compile: >-
    {g++} {options} -O2 -DONLINE_JUDGE -fsigned-char -ffp-contract=off -fstack-clash-protection -pipe -I. {sources}
    -static -u _IO_wfile_doallocate {flags} -o program
  diagnose: >-
    {g++} {options} -g -DONLINE_JUDGE -fsigned-char -ffp-contract=off -fsanitize=address,undefined
    -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -pipe -I. {sources} {flags} -o program
  precompiled: [bits/stdc++.h, iostream algorithm vector cmath map set queue iomanip fstream unordered_map, string]
  out_of_memory: ["instance of 'std::bad_alloc'"]
  probes:
    AC: |
      #include <iostream>
      int main() { int a, b; return !(std::cin >> a >> b && std::cout << a + b << std::endl); }
    TLE: *c-loop
    MLE: *c-hoard
cpp98: {like: cpp, name: C++98, options: [-std=gnu++98]}
cpp11: {like: cpp, name: C++11, options: [-std=gnu++11]}
cpp14: {like: cpp, name: C++14, options: [-std=gnu++14]}
cpp17: {like: cpp, name: C++17, options: [-std=gnu++17]}
cpp20: {like: cpp}
cpp23: {like: cpp, name: C++23, options: [-std=gnu++23]}

python:
  name: Python 3
  syntax: python
  extensions: [.py, .py3, .ipynb]
  package: python3
  tools: [python3]
  versioned: ['{home}/lib/python3*/*-packages', '/usr/local/lib/python3*/*-packages']
  grants: ['{home}/lib/python3*', '{home}/lib/libpython3*', /usr/local/lib/python3*, /etc/python3*, /etc/mime.types]
  # numpy would start a thread for each core, and all of them would spend the program's time.
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1]
  # Importing py_compile takes longer than all the rest, so it is left to word a complaint.
  compile:
    - '{python3}'
    - -I
    - -S
    - -X
    - pycache_prefix=.
    - -c
    - |
      import sys
      try:
          for name in sys.argv[1:]:
              compile(open(name, "rb").read(), name, "exec")
      except Exception:
          import py_compile
          sys.exit(py_compile.main())
    - '{sources}'
  keep: ['*.py']
  run: '{python3} -B -s {main}'
  forks: true
  not_forked_with:
    # With these, a program could tell when garbage is collected, or watch the copy end.
    - __del__
    - gc
    - weakref
    - yield && finally
    - yield && except
    - yield && with
    - settrace
    - setprofile
    - addaudithook
    - sys.monitoring
    # Objects have other addresses in a copy, and a set of them goes by those.
    - class && set
    - class && frozenset
    - class && {
    - object()
    - id(
  # Importing these draws no seed, reads no stream and starts no thread.
  imported_ahead:
    [array, bisect, collections, copy, dataclasses, datetime, decimal, enum, fractions, functools, heapq, itertools, json,
     math, operator, re, string, typing]
  out_of_memory: ["\nMemoryError"]
  probes:
    AC: print(sum(map(int, input().split())))
    TLE: 'while True: pass'
    MLE: pages = b"x" * (256 << 20)
python3: {like: python}

java:
  name: Java
  syntax: java
  extensions: [.java]
  package: default-jdk-headless
  tools: [javac, java]
  versioned: ['{home}/lib/modules']
  grants: ['{home}', /etc/java*]
  compile: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xshare:auto -J-Xmx768m -J-Xss64m
    -J-XX:SharedArchiveFile=.javac.jsa -J-Xlog:disable -J-XX:CompileThresholdScaling=3
    -encoding UTF-8 -proc:none -d classes {options} {flags} {sources}
  # An archive of the compiler's own classes, ready to be mapped. It needs the runtime's archive, which may be missing.
  warm_up: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx768m
    -J-XX:ArchiveClassesAtExit=.javac.jsa -encoding UTF-8 -proc:none -d classes {options} {sources}
  warmed: [.javac.jsa]
  warm_up_may_fail: true
  keep: ['classes/*']
  # A small young generation leaves nearly all of the heap for one large array.
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp classes {main}
  forks: true
  # The order of these collections is drawn anew at each start of the machine, and the last could tell its age.
  not_forked_with:
    [Set.of, Set.copyOf, Set.<, 'Set::', static java.util.Set, toUnmodifiableSet, Map.of, Map.ofEntries, Map.copyOf,
     Map.<, 'Map::', static java.util.Map, toUnmodifiableMap, ManagementFactory]
  memory_allowance: 128MB
  out_of_memory: [java.lang.OutOfMemoryError]
  probes:
    AC: |
      public class Sum {
        public static void main(String[] args) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          System.out.println(in.nextInt() + in.nextInt());
        }
      }
    TLE: 'class Spin { public static void main(String[] args) { while (true) {} } }'
    MLE: 'class Hoard { public static void main(String[] args) { System.out.println(new long[1 << 26].length); } }'

pypy:
  like: python
  name: PyPy 3
  package: pypy3
  tools: [pypy3]
  versioned: ['{home}/lib/*/libpypy3*']
  grants: ['{home}/lib/pypy3*', /usr/lib/pypy3*, /usr/lib/libpypy3*]
  # Without a size for its nursery, it complains that it cannot read the processor's cache size.
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB]
  compile: '{pypy3} -I -S -X pycache_prefix=. -m py_compile {sources}'
  run: '{pypy3} -B -s {main}'
  forks: true
  memory_allowance: 64MB

rust:
  name: Rust
  extensions: [.rs]
  package: rustc
  tools: [rustc, cc, as, ld]
  compiler_grants:
    ['{home}/lib/rustlib', '{home}/lib/librustc*', '{home}/lib/libstd-*', '{home}/lib/libLLVM*', /usr/lib/gcc,
     /usr/libexec/gcc]
  options: [--edition=2021]
  compile: '{rustc} {options} -O --crate-name program -C strip=symbols --cfg online_judge {flags} {main} -o program'
  keep: [program]
  run: ./program
  out_of_memory: ['memory allocation of ']
  probes:
    AC: |
      fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
      }
    TLE: 'fn main() { loop {} }'
    MLE: 'fn main() { println!("{}", String::from_utf8(vec![65; 256 << 20]).unwrap().len()); }'

go:
  name: Go
  extensions: [.go]
  package: golang-go
  tools: [go]
  compiler_grants: ['{home}', /usr/share/go-*]
  # Only a guest's first process may signal itself, which is how Go would interrupt its threads. It would also complain,
  # among a student's errors, that it cannot start its process for telemetry.
  environment:
    [CGO_ENABLED=0, GO111MODULE=off, GOMAXPROCS=1, GODEBUG=asyncpreemptoff=1, GOENV=off, GOTOOLCHAIN=local,
     GO_TELEMETRY_CHILD=2]
  compile: '{go} build {flags} -o program {sources}'
  # Since 1.20, Go comes without a compiled library. A pattern with dots may match nothing, as in an older Go.
  warm_up: >-
    {go} build bufio bytes cmp... container/... context encoding/binary encoding/csv encoding/hex encoding/json errors
    flag fmt hash/... index/... io/... iter... log maps... math/... os path/... reflect regexp runtime/debug slices...
    sort strconv strings sync/... text/scanner text/tabwriter time unicode/...
  warmed: ['.cache/go-build/??/*']
  keep: [program]
  run: ./program
  static: true
  out_of_memory: ['runtime: out of memory']
  probes:
    AC: 'package main; import "fmt"; func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }'
    TLE: 'package main; func main() { for {} }'
    MLE: 'package main; import "strings"; func main() { println(len(strings.Repeat("x", 256<<20))) }'

javascript:
  name: JavaScript
  extensions: [.js]
  package: nodejs
  tools: [node]
  grants: [/usr/share/nodejs]
  environment: [OPENSSL_CONF=/dev/null]
  compile: '{node} --check {main}'
  run: '{node} --max-old-space-size={heap_mb} --stack-size=16000 --single-threaded {main}'
  memory_allowance: 64MB
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  probes:
    AC: 'console.log(require("fs").readFileSync("/dev/stdin", "utf8").split(" ").reduce((sum, n) => sum + +n, 0));'
    TLE: 'for (;;);'
    MLE: 'console.log(Buffer.alloc(256 << 20, 1).length);'

pascal:
  name: Pascal
  extensions: [.pas, .pp]
  package: fp-compiler
  tools: [fpc, as, ld]
  compiler_grants: [/usr/bin/ppc*, /usr/bin/ld.*, /bin/sh, /etc/fpc*.cfg]
  compile: '{fpc} -O2 -XS -Sg -v0e -l- -dONLINE_JUDGE {flags} {main} -oprogram'
  keep: [program]
  run: ./program
  static: true
  out_of_memory: [Runtime error 203, EOutOfMemory]
  probes:
    AC: 'var a, b: longint; begin readln(a, b); writeln(a + b) end.'
    TLE: 'begin while true do end.'
    MLE: 'var pages: array [1..268435456] of byte; begin fillchar(pages, sizeof(pages), 1) end.'

# These build solver plugins that are given as source.
plugin-c:
  like: c
  internal: true
  compile: '{gcc} {options} -O2 -fsigned-char -ffp-contract=off -fPIC -shared -I. {sources} -lm {flags} -o program'
  linkers: []
plugin-cpp:
  like: cpp
  internal: true
  compile: '{g++} {options} -O2 -fsigned-char -ffp-contract=off -fPIC -shared -I. {sources} -o program'

# What builds, shell lines, checks and autograders run in: the system's programs, with their libraries and headers.
coursework-shell:
  like: c
  name: Bash
  internal: true
  package: bash
  tools: [bash]
  versioned: [/usr/lib*/gcc/*/*/cc1*, /usr/bin/make, /usr/bin/cmake, /usr/bin/python3, /usr/bin/javac]
  # Not all of /usr/lib and /usr/share, where an installed judge has its plugins and problems.
  grants:
    [/bin, /usr/bin, /usr/include, /etc/alternatives, /etc/java*, /etc/python3*, /etc/mime.types, /etc/fpc*.cfg,
     /usr/lib/bfd-plugins, /usr/lib/cmake, /usr/lib/gcc, /usr/lib/go*, /usr/lib/jvm, /usr/lib/lib*, /usr/lib/linux/uapi,
     /usr/lib/llvm*, /usr/lib/clang, /usr/lib/pkgconfig, /usr/lib/python3*, /usr/lib/pypy3*, /usr/lib/ruby,
     /usr/lib/debug, /usr/lib/rustlib, /usr/lib/valgrind, /usr/libexec/coreutils, /usr/libexec/gcc, /usr/libexec/valgrind,
     /usr/share/awk, /usr/share/cmake*, /usr/share/dict, /usr/share/go-*, /usr/share/java, /usr/share/nodejs,
     /usr/share/perl*, /usr/share/pkgconfig, /usr/share/python3*, /usr/share/checkstyle, /usr/lib/java-wrappers,
     /usr/local/bin, /usr/local/include, /usr/local/lib/lib*, /usr/local/lib/python3*]
  compiler_grants: []
  environment:
    [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONDONTWRITEBYTECODE=1, OPENBLAS_NUM_THREADS=1, OMP_NUM_THREADS=1,
     VALGRIND_OPTS=--vgdb=no, USER=nobody, LOGNAME=nobody,
     'JAVA_TOOL_OPTIONS=-XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData']
  compile: []
  linkers: []
  run: '{bash} -c'
  static: false
  probes: {}

# What a submission to an output-only problem has in place of a language. Nothing is compiled or run in it.
output-only:
  like: coursework-shell
  name: Answer files
  family: output-only
  package: ''
  tools: []
  versioned: []
  grants: []
  compiler_grants: []
  environment: []
  optional_flags: []
  run: 'false'
