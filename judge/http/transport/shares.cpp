#include "judge/http/transport/shares.hpp"

namespace judge::http {

Shares::Holder::Holder(Shares& shares, std::string address, std::function<void()> evict)
    : shares_{shares}, address_{"at " + std::move(address)}, client_{address_}, on_eviction_{std::move(evict)} {
  shares_.add(*this);
}

Shares::Holder::~Holder() {
  if (evicted_)
    --shares_.evicted_but_open_;
  else
    shares_.remove(*this);
}

void Shares::Holder::evict() {
  evicted_ = true;
  shares_.remove(*this);
  ++shares_.evicted_but_open_;
  on_eviction_();
}

void Shares::Holder::belongs_to(const Sender& sender) {
  if (evicted_) return;
  shares_.remove(*this);
  client_ = sender.user.empty() ? address_ : "user " + sender.user;
  trusted_ = sender.trusted;
  shares_.add(*this);
}

void Shares::Holder::enter_handler() {
  in_handler_ = true;
  since_ = std::chrono::steady_clock::now();
}

void Shares::Holder::leave_handler() {
  in_handler_ = false;
  since_ = std::chrono::steady_clock::now();
}

void Shares::Holder::hold_bytes(Bytes bytes) {
  if (evicted_) return;
  ClientUsage& usage = shares_.clients_.at(client_);
  usage.bytes = usage.bytes - bytes_ + bytes;
  const bool grows = bytes > bytes_;
  bytes_ = bytes;
  if (grows) keep_within_share();
}

void Shares::Holder::begin_wait() {
  if (evicted_ || waits_) return;
  ++shares_.clients_.at(client_).waits;
  waits_ = true;
  keep_within_share();
}

void Shares::Holder::end_wait() {
  if (evicted_ || !waits_) return;
  --shares_.clients_.at(client_).waits;
  waits_ = false;
}

void Shares::Holder::keep_within_share() {
  const Share& share = trusted_ ? shares_.limits_.trusted_share : shares_.limits_.share;
  while (!evicted_) {
    const ClientUsage& usage = shares_.clients_.at(client_);
    const bool has_too_many_waits = usage.waits > share.waits;
    const bool has_too_many_bytes = usage.bytes > share.bytes && usage.bytes > bytes_;  // One body alone always passes.
    if (!has_too_many_waits && !has_too_many_bytes) return;
    Holder* other = oldest_of(usage, [&](const Holder& holder) {
      if (&holder == this || holder.in_handler_) return false;
      return has_too_many_waits ? holder.waits_ : holder.bytes_ > 0;
    });
    if (other)
      other->evict();
    else
      evict();
  }
}

Shares::Holder* Shares::oldest_of(const ClientUsage& usage, const std::function<bool(const Holder&)>& fits) {
  Holder* oldest = nullptr;
  for (Holder* holder : usage.connections)
    if (fits(*holder) && (!oldest || holder->since_ < oldest->since_)) oldest = holder;
  return oldest;
}

bool Shares::make_room_for(const Holder& newcomer) {
  constexpr size_t kMostEvictedButOpen = 64;
  if (connections_ <= limits_.connections) return true;
  if (evicted_but_open_ >= kMostEvictedButOpen) return false;
  const auto largest =
      std::ranges::max_element(clients_, {}, [](const auto& client) { return client.second.connections.size(); });
  if (largest->second.connections.size() == 1) return false;
  Holder* oldest = oldest_of(largest->second, [&](const Holder& holder) { return &holder != &newcomer; });
  oldest->evict();
  return true;
}

void Shares::add(Holder& holder) {
  ClientUsage& usage = clients_[holder.client_];
  usage.connections.insert(&holder);
  if (holder.waits_) ++usage.waits;
  usage.bytes += holder.bytes_;
  ++connections_;
}

void Shares::remove(Holder& holder) {
  ClientUsage& usage = clients_.at(holder.client_);
  usage.connections.erase(&holder);
  if (holder.waits_) --usage.waits;
  usage.bytes -= holder.bytes_;
  --connections_;
  if (usage.connections.empty()) clients_.erase(holder.client_);
}

}  // namespace judge::http
