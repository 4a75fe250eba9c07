#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace judge {

/// Listens until it is destroyed, which waits for a call of its own listener that is under way.
using Subscription = std::shared_ptr<void>;

/// Safe to use from any thread. A slow listener holds up nobody who comes or goes meanwhile.
template <class... Arguments>
class Listeners {
 public:
  [[nodiscard]] Subscription add(std::function<void(Arguments...)> listener) {
    const auto slot = std::make_shared<Slot>();
    slot->listener = std::move(listener);
    const std::scoped_lock lock{mutex_};
    std::erase_if(slots_, [](const std::weak_ptr<Slot>& own) { return own.expired(); });
    slots_.push_back(slot);
    return {slot.get(), [own = slot](void*) mutable {
              const std::shared_ptr<Slot> leaving = std::move(own);
              const std::scoped_lock calling{leaving->mutex};
              leaving->listener = nullptr;
            }};
  }

  void call(Arguments... arguments) {
    for (const std::shared_ptr<Slot>& slot : living()) {
      const std::scoped_lock calling{slot->mutex};
      if (slot->listener) slot->listener(arguments...);
    }
  }

  [[nodiscard]] bool empty() { return living().empty(); }

 private:
  struct Slot {
    std::mutex mutex;
    std::function<void(Arguments...)> listener;
  };

  std::vector<std::shared_ptr<Slot>> living() {
    const std::scoped_lock lock{mutex_};
    std::vector<std::shared_ptr<Slot>> slots;
    for (const std::weak_ptr<Slot>& own : slots_)
      if (auto slot = own.lock()) slots.push_back(std::move(slot));
    return slots;
  }

  std::mutex mutex_;
  std::vector<std::weak_ptr<Slot>> slots_;
};

}  // namespace judge
