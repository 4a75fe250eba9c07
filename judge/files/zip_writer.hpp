#pragma once

#include <exception>
#include <memory>

#include "judge/files/spool.hpp"

struct archive;

namespace judge {

/// Makes a zip of any size, a file at a time. Names are UTF-8.
class ZipWriter {
 public:
  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter() = default;

  void add_file(const Path& name, const Spool& bytes);
  void add_link(const Path& name, const Path& target);
  Spool finish() &&;

 private:
  void add_header(const Path& name, Bytes size, const Path& link_target);
  void check(int64_t result) const;

  Spool zip_;
  std::exception_ptr failure_;  ///< Of the spool. It cannot pass through libarchive.
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace judge
