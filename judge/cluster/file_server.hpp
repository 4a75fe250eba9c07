#pragma once

#include <map>
#include <mutex>

#include "judge/cluster/broker.hpp"
#include "judge/language/workbench.hpp"
#include "judge/model/revision.hpp"

namespace judge::cluster {

/// The daemon's side of fetching by content: problems' files, and the tasks and manifests of jobs that are out.
class Supply {
 public:
  struct Text {
    Hash hash;
    std::string bytes;
  };
  /// It can be fetched for as long as a copy of this exists.
  using Offer = std::shared_ptr<const Text>;

  Supply(Broker& broker, Workbench& bench);

  Offer offer(std::string bytes);
  Offer offer(const Revision& revision);

 private:
  std::string piece_of(const Hash& content, size_t offset);

  Broker& broker_;
  Workbench& bench_;
  std::mutex mutex_;
  std::map<Hash, std::weak_ptr<const Text>> offers_;
  std::map<Hash, Offer> manifests_;  ///< By the revision's own hash.
  Subscription requests_;
};

}  // namespace judge::cluster
