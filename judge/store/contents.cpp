#include "judge/store/contents.hpp"

#include <sqlite3.h>

#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

constexpr int kContentPiece = 256 * kKiB;

using OpenBlob = std::unique_ptr<sqlite3_blob, int (*)(sqlite3_blob*)>;

std::optional<int64_t> row_of(Connection& db, const Hash& hash) {
  return db.one<int64_t>("SELECT rowid FROM contents WHERE hash = ?", {hash});
}

enum class BlobAccess : uint8_t { Read, Write };

OpenBlob open_blob(Connection& db, int64_t row, BlobAccess access) {
  const bool writing = access == BlobAccess::Write;
  sqlite3_blob* raw = nullptr;
  db.check(sqlite3_blob_open(db.handle(), "main", "contents", "bytes", row, writing, &raw));
  return {raw, sqlite3_blob_close};
}

/// Gives `take` each piece, and returns whether together they match the hash.
bool read_checked(Connection& db, const Hash& hash, const std::function<void(std::string_view)>& take) {
  const auto row = row_of(db, hash);
  if (!row) return false;
  const OpenBlob blob = open_blob(db, *row, BlobAccess::Read);
  std::string piece;
  int offset = 0;
  const auto next_piece = [&]() -> std::string_view {
    const int size = std::min(kContentPiece, sqlite3_blob_bytes(blob.get()) - offset);
    if (size == 0) return {};
    piece.resize(static_cast<size_t>(size));
    db.check(sqlite3_blob_read(blob.get(), piece.data(), size, offset));
    offset += size;
    take(piece);
    return piece;
  };
  return hash_of_stream(next_piece) == hash;
}

}  // namespace

bool has_content(Connection& db, const Hash& hash) { return row_of(db, hash).has_value(); }

bool has_sound_content(Connection& db, const Hash& hash) {
  return read_checked(db, hash, [](std::string_view) {});
}

Strings small_contents(Connection& db, const std::vector<Hash>& hashes, Bytes limit) {
  constexpr const char* kSmall = R"sql(
    SELECT hash, bytes FROM contents
    WHERE hash IN (SELECT value FROM json_each(?)) AND length(bytes) <= ?)sql";
  Strings found;
  db.each(kSmall, {to_json(hashes), limit}, [&](Row& row) {
    const auto hash = row.next<Hash>();
    auto bytes = row.next<std::string>();
    if (hash_of(bytes) == hash) found.push_back(std::move(bytes));
  });
  return found;
}

Hash add_content(Connection& db, std::string_view bytes) {
  Hash hash = hash_of(bytes);
  db.run("INSERT INTO contents VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2 WHERE bytes != ?2",
         {hash, Blob{bytes}});
  return hash;
}

std::optional<std::string> find_content(Connection& db, const Hash& hash) {
  std::string bytes;
  const bool is_sound = read_checked(db, hash, [&](std::string_view piece) { bytes += piece; });
  if (!is_sound) return {};
  return bytes;
}

void put_content(Connection& db, const Hash& hash, const Fd& file) {
  if (has_content(db, hash))
    db.run("UPDATE contents SET bytes = zeroblob(?) WHERE hash = ?", {size_of(file), hash});
  else
    db.run("INSERT INTO contents VALUES (?, zeroblob(?))", {hash, size_of(file)});
  const OpenBlob blob = open_blob(db, row_of(db, hash).value(), BlobAccess::Write);
  const int total = sqlite3_blob_bytes(blob.get());
  std::string piece;
  for (int offset = 0; offset < total; offset += kContentPiece) {
    const int size = std::min(kContentPiece, total - offset);
    piece.resize(static_cast<size_t>(size));
    if (::pread(file.get(), piece.data(), piece.size(), offset) != size)
      throw std::runtime_error{"cannot read the cached file " + hash};
    db.check(sqlite3_blob_write(blob.get(), piece.data(), size, offset));
  }
}

void copy_content(Connection& db, const Hash& hash, const Fd& into) {
  if (!has_content(db, hash)) throw DamageError{"the file " + hash + " is neither in the cache nor in the database"};
  const bool is_sound = read_checked(db, hash, [&](std::string_view piece) { write_all(into, piece); });
  if (!is_sound)
    throw DamageError{
        "the course's copy of a problem's file is damaged (" + hash.substr(0, 10) +
            "); a rejudge repairs it from the problem's folder, and so does backing up over the last backup",
        Remedy::BackUp};
}

}  // namespace judge::store
