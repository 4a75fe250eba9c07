// A thin layer over SQLite. Values are always bound, never spliced into the text.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/model/names.hpp"
#include "judge/store/lock_wait.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace judge::store {

struct Blob {
  std::string_view bytes;
};

/// Anything that can be bound. Times are milliseconds since 1970, and enumerations are their names.
struct Value {
  Value(std::nullopt_t) {}
  Value(std::integral auto number) : held{static_cast<int64_t>(number)} {}
  Value(double number) : held{number} {}
  Value(std::string text) : held{std::move(text)} {}
  Value(const char* text) : held{std::string{text}} {}
  Value(Blob blob) : held{blob} {}
  Value(Millis duration) : held{duration.count()} {}
  Value(Time time) : held{time.time_since_epoch().count()} {}
  Value(Named auto value) : held{name_of(value)} {}
  template <class T>
  Value(const std::optional<T>& value) : Value{value ? Value{*value} : Value{std::nullopt}} {}

  std::variant<std::monostate, int64_t, double, std::string, Blob> held;
};
using Values = std::vector<Value>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_{statement} {}

  /// Reads the next columns, from left to right.
  void read(auto&... values) { (read_one(values), ...); }

  template <class T>
  T next() {
    T value{};
    read_one(value);
    return value;
  }

 private:
  [[nodiscard]] bool is_null() const;
  void read_one(int64_t& value);
  void read_one(double& value);
  void read_one(std::string& value);
  void read_one(bool& value) { value = next<int64_t>() != 0; }
  void read_one(size_t& value) { value = static_cast<size_t>(next<int64_t>()); }
  void read_one(Millis& value) { value = Millis{next<int64_t>()}; }
  void read_one(Time& value) { value = Time{next<Millis>()}; }
  template <Named E>
  void read_one(E& value) {
    value = parse_name<E>(next<std::string>()).value();
  }
  template <class T>
  void read_one(std::optional<T>& value) {
    if (is_null())
      ++column_;
    else
      value = next<T>();
  }

  sqlite3_stmt* statement_;
  int column_ = 0;
};

/// For one thread at a time. A failure is an exception; a full disk is a `std::system_error` with ENOSPC.
class Connection {
 public:
  explicit Connection(const Path& file);
  /// One that cannot write. `file` is absolute, and `parameters` are those of SQLite's URIs.
  static Connection reader(const Path& file, const std::string& parameters);

  /// Several statements, without values.
  void script(const std::string& sql) const;
  /// Returns how many rows it changed.
  int64_t run(const std::string& sql, const Values& values = {});
  void each(const std::string& sql, const Values& values, const std::function<void(Row&)>& visit);

  /// The first column of each row.
  template <class T>
  std::vector<T> all(const std::string& sql, const Values& values = {}) {
    std::vector<T> found;
    each(sql, values, [&](Row& row) { found.push_back(row.next<T>()); });
    return found;
  }
  /// The first column of a query with at most one row. Empty if there is no row, or the value is null.
  template <class T>
  std::optional<T> one(const std::string& sql, const Values& values = {}) {
    std::optional<T> found;
    each(sql, values, [&](Row& row) { row.read(found); });
    return found;
  }

  [[nodiscard]] int64_t last_id() const;
  [[nodiscard]] bool in_transaction() const;

  [[nodiscard]] const Path& file() const { return file_; }
  [[nodiscard]] sqlite3* handle() const { return handle_.get(); }
  void check(int status) const;

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  /// The busy handler's state. SQLite keeps a pointer to it, so it must not move with the connection.
  struct Wait {
    Path file;
    std::optional<LockWait> current;
  };

  Connection(Path file, const std::string& name, int flags);

  Path file_;
  std::unique_ptr<Wait> wait_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::unordered_map<std::string, Statement> statements_;
};

/// Rolls back whatever has not been committed.
class Transaction {
 public:
  Transaction(Connection& db, const char* begin) : db_{db} { db.run(begin); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

 private:
  Connection& db_;
};

/// Of what a query for at most one row has found.
template <class T>
std::optional<T> first_if_any(std::vector<T> found) {
  if (found.empty()) return {};
  return std::move(found.front());
}

}  // namespace judge::store
