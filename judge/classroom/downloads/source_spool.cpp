#include "judge/classroom/downloads/source_spool.hpp"

namespace judge {

void SourceSpool::take_files_of(Entry& entry) {
  Bytes size = 0;
  for (const File& file : entry.files) size += file.bytes.size();
  if (size <= left_in_memory_) {
    left_in_memory_ -= size;
    return;
  }

  std::vector<std::pair<std::string, Spool::Extent>> places;
  places.reserve(entry.files.size());
  for (const File& file : std::exchange(entry.files, {})) places.emplace_back(file.name, spool_->append(file.bytes));
  entry.spooled_files = [spool = spool_, places = std::move(places)] {
    Files files;
    files.reserve(places.size());
    for (const auto& [name, extent] : places) files.push_back({.name = name, .bytes = spool->read(extent)});
    return files;
  };
}

}  // namespace judge
