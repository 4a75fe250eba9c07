// What each client holds of a server, and which connection is evicted when that is too much. For one thread.
#pragma once

#include <atomic>
#include <chrono>
#include <set>

#include "judge/http/transport/server.hpp"

namespace judge::http {

class Shares {
 public:
  /// What one connection holds, for as long as it lives.
  class Holder {
   public:
    /// `evict` has the connection end soon. It holds nothing from then on.
    Holder(Shares& shares, std::string address, std::function<void()> evict);
    Holder(const Holder&) = delete;
    Holder& operator=(const Holder&) = delete;
    ~Holder();

    /// It is a stranger's until a request says otherwise.
    void belongs_to(const Sender& sender);
    /// While the handler has its request, evicting it would free no bytes.
    void enter_handler();
    void leave_handler();
    // Either may evict the client's other connections, or else this one.
    void hold_bytes(Bytes bytes);
    void begin_wait();

    void end_wait();

    /// Any thread may ask this.
    [[nodiscard]] bool is_evicted() const { return evicted_; }

   private:
    friend class Shares;

    void evict();
    void keep_within_share();

    Shares& shares_;
    std::string address_, client_;
    std::function<void()> on_eviction_;
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
    Bytes bytes_ = 0;
    bool trusted_ = false, in_handler_ = false, waits_ = false;
    std::atomic<bool> evicted_ = false;
  };

  explicit Shares(const ServerLimits& limits) : limits_{limits} {}

  /// Evicts the oldest connection of whoever has the most, if there are too many. Returns false if nobody has two, or
  /// if many that were evicted have not ended yet.
  bool make_room_for(const Holder& newcomer);

 private:
  struct ClientUsage {
    std::set<Holder*> connections;
    size_t waits = 0;
    Bytes bytes = 0;
  };

  /// Of those that fit; null if there is none.
  static Holder* oldest_of(const ClientUsage& usage, const std::function<bool(const Holder&)>& fits);
  void add(Holder& holder);
  void remove(Holder& holder);

  ServerLimits limits_;
  std::map<std::string, ClientUsage> clients_;
  size_t connections_ = 0;
  size_t evicted_but_open_ = 0;
};

}  // namespace judge::http
