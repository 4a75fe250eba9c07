kotlin:
  name: Kotlin
  secondary: true
  extensions: [.kt]
  package: kotlin
  tools: [kotlinc, java]
  versioned: ['{home}/lib/kotlin-compiler.jar', /usr/lib/jvm/*/lib/modules]
  # Debian's jars are links into /usr/share/java.
  grants: ['{home}', /usr/share/java, /usr/lib/jvm, /etc/java*]
  # kotlinc's own class loader would not use the archive of classes, with which compiling takes 1.5 s instead of 3.9 s.
  compile:
    ['{java}', -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmx768m, -Xss64m, -Xlog:disable,
     -XX:SharedArchiveFile=.kotlinc.jsa, -cp,
     &jars "{home}/lib/kotlin-compiler.jar:{home}/lib/kotlin-stdlib.jar:{home}/lib/kotlin-reflect.jar:\
       {home}/lib/kotlin-script-runtime.jar:{home}/lib/annotations-13.0.jar:{home}/lib/trove4j.jar",
     org.jetbrains.kotlin.cli.jvm.K2JVMCompiler, -kotlin-home, '{home}', -jvm-target, '1.8', -nowarn, -d, classes,
     '{options}', '{flags}', '{sources}']
  warm_up:
    ['{java}', -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmx768m, -Xss64m, -Xlog:disable,
     -XX:ArchiveClassesAtExit=.kotlinc.jsa, -cp, *jars, org.jetbrains.kotlin.cli.jvm.K2JVMCompiler,
     -kotlin-home, '{home}', -jvm-target, '1.8', -nowarn, -d, classes, '{sources}']
  warmed: [.kotlinc.jsa]
  warm_up_may_fail: true
  keep: ['classes/*']
  run: >-
    {java} -Xmx{heap_kb}k -Xss64m -XX:+UseSerialGC -XX:NewRatio=8 -XX:ActiveProcessorCount=1 -XX:-UsePerfData
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp classes:{home}/lib/kotlin-stdlib.jar:{home}/lib/kotlin-stdlib-jdk7.jar:{home}/lib/kotlin-stdlib-jdk8.jar {main}
  memory_allowance: 128MB
  out_of_memory: [java.lang.OutOfMemoryError]
  probes:
    AC: 'fun main() { println(readLine()!!.split(" ").map { it.toInt() }.sum()) }'
    TLE: 'fun main() { while (true) {} }'
    MLE: 'fun main() { println(LongArray(1 shl 26).size) }'
