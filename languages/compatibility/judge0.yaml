# Judge0's languages, for `judge serve --judge0`. docs/judge0.md explains the keys.
# Files are called, and programs are compiled, as in Judge0: without optimisation, and without ONLINE_JUDGE.

c:
  ids: [48, 49, 50]
  hosted_ids: [103]
  name: C (GCC {version})
  version: '{gcc} -dumpfullversion'
  source: main.c
  compile: '{gcc} -fsigned-char main.c {flags} -lm'
  run: ./a.out

cpp:
  ids: [52, 53, 54]
  hosted_ids: [105]
  name: C++ (GCC {version})
  version: '{g++} -dumpfullversion'
  source: main.cpp
  compile: '{g++} -fsigned-char {flags} main.cpp'
  run: ./a.out

python:
  ids: [71]
  hosted_ids: [92, 100, 109, 113]
  name: Python ({version})
  version: '{python3} --version'
  source: script.py
  run: '{python3} -B -s script.py'

java:
  ids: [62]
  hosted_ids: [91]
  name: Java (OpenJDK {version})
  version: '{java} -XX:+UseSerialGC -XX:-UsePerfData -version'
  source: Main.java
  compile: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xshare:auto -J-Xmx768m -J-Xss64m
    -J-XX:SharedArchiveFile=.javac.jsa -J-Xlog:disable -encoding UTF-8 {flags} Main.java
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. Main

javascript:
  ids: [63]
  hosted_ids: [93, 97, 102]
  name: JavaScript (Node.js {version})
  version: '{node} --version'
  source: script.js
  run: '{node} --max-old-space-size={heap_mb} --single-threaded script.js'

go:
  ids: [60]
  hosted_ids: [95, 106, 107]
  name: Go ({version})
  version: '{go} version'
  source: main.go
  compile: '{go} build {flags} main.go'
  run: ./main

rust:
  ids: [73]
  hosted_ids: [108]
  name: Rust ({version})
  version: '{rustc} --version'
  source: main.rs
  compile: '{rustc} {flags} main.rs'
  run: ./main

pascal:
  ids: [67]
  name: Pascal (FPC {version})
  version: '{fpc} -iV'
  source: main.pas
  compile: '{fpc} {flags} main.pas'
  run: ./main

csharp:
  ids: [51]
  name: C# (Mono {version})
  version: '{mono} --version'
  source: Main.cs
  compile: '{mono} {home}/lib/mono/4.5/mcs.exe -codepage:utf8 {flags} Main.cs'
  run: '{mono} Main.exe'

kotlin:
  ids: [78]
  hosted_ids: [111]
  name: Kotlin ({version})
  version: >-
    {java} -XX:+UseSerialGC -XX:-UsePerfData -cp {home}/lib/* org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -version
  source: Main.kt
  compile: '{compile}'
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -Djava.io.tmpdir=.
    -cp classes:{home}/lib/kotlin-stdlib.jar:{home}/lib/kotlin-stdlib-jdk7.jar:{home}/lib/kotlin-stdlib-jdk8.jar MainKt

typescript:
  ids: [74]
  hosted_ids: [94, 101]
  name: TypeScript ({version})
  version: '{node} {tsc} --version'
  source: script.ts
  compile: '{compile}'
  run: '{node} --max-old-space-size={heap_mb} --single-threaded script.js'

haskell:
  ids: [61]
  name: Haskell (GHC {version})
  version: '{ghc} --numeric-version'
  source: main.hs
  compile: '{ghc} -rtsopts -optl-fuse-ld=bfd {flags} main.hs'
  run: ./main

lua:
  ids: [64]
  name: Lua ({version})
  version: '{lua5.4} -v'
  source: script.lua
  compile: '{luac5.4} {flags} script.lua'
  run: '{lua5.4} ./luac.out'

perl:
  ids: [85]
  name: Perl ({version})
  version: '{perl} --version'
  source: script.pl
  run: '{perl} script.pl'

php:
  ids: [68]
  hosted_ids: [98]
  name: PHP ({version})
  version: '{php} --version'
  source: script.php
  run: '{php} -d memory_limit=-1 -d display_errors=1 -d log_errors=0 -d short_open_tag=1 script.php'

r:
  ids: [80]
  hosted_ids: [99]
  name: R ({version})
  version: '{Rscript} --version'
  source: script.r
  run: '{Rscript} script.r'

ruby:
  ids: [72]
  name: Ruby ({version})
  version: '{ruby} --version'
  source: script.rb
  run: '{ruby} script.rb'

sql:
  ids: [82]
  name: SQL (SQLite {version})
  version: '{sqlite3} --version'
  source: script.sql
  run: ['{sqlite3}', -batch, -init, /dev/null, db.sqlite, .read script.sql]

bash:
  ids: [46]
  name: Bash ({version})
  version: '{bash} --version'
  source: script.sh
  run: '{bash} script.sh'

text: {ids: [43], name: Plain Text, language: bash, source: text.txt, run: /bin/cat text.txt}
executable: {ids: [44], name: Executable, language: bash, source: a.out, run: ./a.out}
project: {ids: [89], name: Multi-file program, language: bash, compile: '{bash} {script}', run: '{bash} {script}'}
