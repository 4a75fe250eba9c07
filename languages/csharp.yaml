csharp:
  name: C#
  secondary: true
  extensions: [.cs]
  package: mono-mcs
  tools: [mono, mcs]
  versioned: [/usr/lib/mono/4.5/mcs.exe, /usr/lib/mono/4.5/mscorlib.dll]
  grants: [/usr/lib/mono, /usr/lib/libmono*, /etc/mono]
  # Otherwise Mono shares a page with other processes, and a crash waits for a debugger.
  environment: [MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace, 'MONO_GC_PARAMS=major=marksweep']
  compile: >-
    {mono} {home}/lib/mono/4.5/mcs.exe -optimize+ -unsafe -codepage:utf8 -langversion:latest -define:ONLINE_JUDGE
    -r:System.Numerics {options} {flags} -out:program.exe {sources}
  keep: [program.exe]
  run: '{mono} program.exe'
  memory_allowance: 64MB
  out_of_memory: [System.OutOfMemoryException]
  probes:
    AC: |
      class Sum {
        static void Main() {
          string[] words = System.Console.ReadLine().Split();
          System.Console.WriteLine(int.Parse(words[0]) + int.Parse(words[1]));
        }
      }
    TLE: 'class Spin { static void Main() { while (true) {} } }'
    MLE: 'class Hoard { static void Main() { System.Console.WriteLine(new string(''x'', 128 << 20).Length); } }'
