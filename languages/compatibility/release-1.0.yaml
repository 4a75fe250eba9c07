# The bundled languages of release 1.0, as far as its fingerprints cover them. Nothing is built from this file: it lets
# daemons and workers recognise those of that release, so it never changes.

c:
  family: c
  syntax: c
  native: true
  extensions: [.c]
  headers: [.h]
  options: [-std=gnu17]
  compile: '{gcc} {options} -O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -I. {sources} -static -lm {flags} -o program'
  keep: [program]
  run: ./program
c99: {like: c, options: [-std=gnu99]}
c11: {like: c, options: [-std=gnu11]}
c17: {like: c}
cpp:
  like: c
  family: cpp
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  headers: [.h, .hpp, .hh, .hxx, .inl, .tpp]
  options: [-std=gnu++20]
  compile: '{g++} {options} -O2 -DONLINE_JUDGE -fstack-clash-protection -pipe -I. {sources} -static {flags} -o program'
  precompiled: [bits/stdc++.h, iostream algorithm vector cmath]
  out_of_memory: ["instance of 'std::bad_alloc'"]
cpp98: {like: cpp, options: [-std=gnu++98]}
cpp11: {like: cpp, options: [-std=gnu++11]}
cpp14: {like: cpp, options: [-std=gnu++14]}
cpp17: {like: cpp, options: [-std=gnu++17]}
cpp20: {like: cpp}
cpp23: {like: cpp, options: [-std=gnu++23]}
python:
  syntax: python
  extensions: [.py, .py3]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]
  compile: '{python3} -I -S -X pycache_prefix=. -m py_compile {sources}'
  keep: ['*.py']
  run: '{python3} -B -s {main}'
  out_of_memory: ["\nMemoryError"]
python3: {like: python}
java:
  syntax: java
  extensions: [.java]
  compile: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xshare:auto -J-Xmx768m -J-Xss64m
    -encoding UTF-8 -proc:none -d classes {options} {flags} {sources}
  keep: ['classes/*']
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp classes {main}
  memory_allowance: 128MB
  out_of_memory: [java.lang.OutOfMemoryError]
pypy:
  like: python
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB]
  compile: '{pypy3} -I -S -X pycache_prefix=. -m py_compile {sources}'
  run: '{pypy3} -B -s {main}'
  memory_allowance: 64MB
rust:
  extensions: [.rs]
  options: [--edition=2021]
  compile: '{rustc} {options} -O --crate-name program -C strip=symbols --cfg online_judge {flags} {main} -o program'
  keep: [program]
  run: ./program
  out_of_memory: ['memory allocation of ']
go:
  extensions: [.go]
  environment: [CGO_ENABLED=0, GO111MODULE=off, GOMAXPROCS=1, GODEBUG=asyncpreemptoff=1]
  compile: '{go} build {flags} -o program {sources}'
  keep: [program]
  run: ./program
  out_of_memory: ['runtime: out of memory']
javascript:
  extensions: [.js]
  environment: [OPENSSL_CONF=/dev/null]
  compile: '{node} --check {main}'
  run: '{node} --max-old-space-size={heap_mb} --stack-size=16000 --single-threaded {main}'
  memory_allowance: 64MB
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
pascal:
  extensions: [.pas, .pp]
  compile: '{fpc} -O2 -XS -Sg -v0e -l- -dONLINE_JUDGE {flags} {main} -oprogram'
  keep: [program]
  run: ./program
  out_of_memory: [Runtime error 203, EOutOfMemory]
plugin-c: {like: c, internal: true, compile: '{gcc} {options} -O2 -fPIC -shared -I. {sources} -lm -o program'}
plugin-cpp: {like: cpp, internal: true, compile: '{g++} {options} -O2 -fPIC -shared -I. {sources} -o program'}
