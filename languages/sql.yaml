# A test's input is SQL that sets up tables. The solution runs after it, and the rows that it selects are the output.
sql:
  name: SQL
  secondary: true
  accessory: true
  on_request: true
  extensions: [.sql]
  package: sqlite3
  tools: [sqlite3, bash]
  # The tables are missing here, so only complaints about syntax count. A statement that runs for long is cut short.
  compile:
    - '{bash}'
    - -c
    - |
      said=$("$0" -batch -init /dev/null -cmd '.progress 1000 --limit 1 --reset --quiet' :memory: <"$1" 2>&1 >/dev/null)
      status=0
      while IFS= read -r line; do
        case $line in
          *"syntax error"* | *"incomplete input"* | *"unrecognized token"*) echo "$1: $line" >&2; status=1 ;;
        esac
      done <<<"$said"
      exit $status
    - '{sqlite3}'
    - '{main}'
  only_checked: true
  run:
    ['{sqlite3}', -batch, -bail, -init, /dev/null, '{options}', ':memory:', PRAGMA temp_store = MEMORY,
     .read /dev/stdin, '.read "{main}"']
  out_of_memory: [out of memory]
  probe_input: |
    CREATE TABLE numbers (n);
    INSERT INTO numbers VALUES (20), (22);
  probes:
    AC: SELECT sum(n) FROM numbers;
    TLE: WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT max(n) FROM up;
    MLE: SELECT length(hex(zeroblob(128 << 20))) FROM numbers;
