# The languages that the judge knows. docs/languages.md explains each key, and how to add your own.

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
  compiler_grants: [/usr/include, /usr/lib/gcc, /usr/libexec/gcc, '{home}/include/c++', '{home}/lib*/gcc']
  options: [-std=gnu17]
  compile: '{gcc} {options} -O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -I. {sources} -static -lm {flags} -o program'
  diagnose: >-
    {gcc} {options} -g -DONLINE_JUDGE -fsanitize=address,undefined -fno-sanitize-recover=all -pipe -I. {sources} -lm
    {flags} -o program
  keep: [program]
  run: ./program
  static: true
  probes: &c-probes
    AC: |
      #include <stdio.h>
      int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }
    TLE: |
      int main(void) { for (volatile int spin = 1; spin;) {} }
    MLE: |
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
  compile: '{g++} {options} -O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -I. {sources} -static {flags} -o program'
  diagnose: >-
    {g++} {options} -g -DONLINE_JUDGE -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -pipe
    -I. {sources} {flags} -o program
  out_of_memory: ["instance of 'std::bad_alloc'"]
  probes: *c-probes
cpp98: {like: cpp, name: C++98, options: [-std=gnu++98]}
cpp11: {like: cpp, name: C++11, options: [-std=gnu++11]}
cpp14: {like: cpp, name: C++14, options: [-std=gnu++14]}
cpp17: {like: cpp, name: C++17, options: [-std=gnu++17]}
cpp20: {like: cpp}
cpp23: {like: cpp, name: C++23, options: [-std=gnu++23]}

python:
  name: Python 3
  syntax: python
  extensions: [.py, .py3]
  package: python3
  tools: [python3]
  grants: ['{home}/lib/python3*', '{home}/lib/libpython3*', /etc/python3*, /usr/lib/locale]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]
  compile: '{python3} -I -S -X pycache_prefix=. -m py_compile {sources}'
  keep: ['*.py']
  run: '{python3} -B -s {main}'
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
  grants: ['{home}', /etc/java*, /usr/lib/locale]
  compile: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xshare:auto -J-Xmx768m -J-Xss64m
    -encoding UTF-8 -proc:none -d classes {options} {flags} {sources}
  keep: ['classes/*']
  # A small young generation leaves nearly all of the heap for one large array.
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp classes {main}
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

# These build solver plugins that are given as source.
plugin-c: {like: c, internal: true, compile: '{gcc} {options} -O2 -fPIC -shared -I. {sources} -lm -o program'}
plugin-cpp: {like: cpp, internal: true, compile: '{g++} {options} -O2 -fPIC -shared -I. {sources} -o program'}
