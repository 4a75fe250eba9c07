#include "sandbox/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <type_traits>

namespace sandbox {
namespace {

constexpr size_t kMaxDescriptorsPerPacket = 4;

// `transfer` writes a value to a Packer, or reads it from an Unpacker, so each type lists its fields once. Both ends
// are built together, so plain values travel as their bytes.
template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

template <class Archive>
void transfer(Archive& archive, Plain auto& value) {
  archive.bytes(&value, sizeof value);
}

template <class Archive>
void transfer(Archive& archive, std::string& text) {
  size_t size = text.size();
  transfer(archive, size);
  text.resize(size);
  archive.bytes(text.data(), size);
}

template <class Archive, class T>
void transfer(Archive& archive, std::vector<T>& items) {
  size_t size = items.size();
  transfer(archive, size);
  items.resize(size);
  for (T& item : items) transfer(archive, item);
}

template <class Archive>
void transfer_each(Archive& archive, auto&... values) {
  (transfer(archive, values), ...);
}

template <class Archive>
void transfer(Archive& archive, Request& r) {
  transfer_each(archive, r.permissions, r.argv, r.environment, r.folder, r.grants, r.writable_file, r.limits,
                r.leavings, r.approving_exit, r.patient, r.may_fork, r.fork_imports);
}

template <class Archive>
void transfer(Archive& archive, Report& r) {
  transfer_each(archive, r.exit_code, r.signal, r.killed, r.cpu, r.wall, r.peak_memory, r.output_size, r.ended_first,
                r.forked, r.errors);
}

struct Packer {
  std::string packet;
  void bytes(const void* from, size_t size) { packet.append(static_cast<const char*>(from), size); }
};

struct Unpacker {
  std::string_view rest;
  void bytes(void* to, size_t size) {
    if (size > rest.size()) throw std::runtime_error{"the launcher is from another build: rebuild or reinstall"};
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
  }
};

struct alignas(cmsghdr) ControlBuffer {
  std::array<char, CMSG_SPACE(kMaxDescriptorsPerPacket * sizeof(int))> bytes{};
};

void send_to_peer(int socket, std::string packet, std::span<const int> descriptors = {}) {
  if (!send_packet(socket, std::move(packet), descriptors))
    throw_system_error(errno, "cannot reach the sandbox's launcher");
}

struct Packet {
  std::string bytes;
  std::vector<Fd> descriptors;
};

std::optional<Packet> receive_packet(int socket) {
  msghdr message{};
  const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &message, MSG_PEEK | MSG_TRUNC));
  if (size <= 0) return {};

  Packet packet{.bytes = std::string(static_cast<size_t>(size), '\0')};
  iovec body{.iov_base = packet.bytes.data(), .iov_len = packet.bytes.size()};
  ControlBuffer control;
  message = {.msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  if (TEMP_FAILURE_RETRY(::recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) != size) return {};
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::array<int, kMaxDescriptorsPerPacket> raw{};
    const size_t length = header->cmsg_len - CMSG_LEN(0);
    std::memcpy(raw.data(), CMSG_DATA(header), length);
    for (size_t i = 0; i < length / sizeof(int); ++i) packet.descriptors.emplace_back(raw[i]);
  }
  return packet;
}

}  // namespace

bool send_packet(int socket, std::string packet, std::span<const int> descriptors) {
  iovec body{.iov_base = packet.data(), .iov_len = packet.size()};
  ControlBuffer control;
  msghdr message{.msg_iov = &body, .msg_iovlen = 1};
  if (!descriptors.empty()) {
    message.msg_control = &control;
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    *header = {.cmsg_len = CMSG_LEN(descriptors.size_bytes()), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
  }
  return TEMP_FAILURE_RETRY(::sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

void Channel::send_order(std::vector<Request> guests, std::span<const int> descriptors) const {
  Packer packer;
  transfer(packer, guests);
  send_to_peer(socket_.get(), std::move(packer.packet), descriptors);
}

void Channel::cancel() const noexcept {
  const size_t no_guests = 0;
  ::send(socket_.get(), &no_guests, sizeof no_guests, MSG_NOSIGNAL);
}

void Channel::send_answer(Answer answer) const {
  Packer packer;
  transfer_each(packer, answer.reports, answer.failure, answer.failure_errno);
  send_to_peer(socket_.get(), std::move(packer.packet));
}

std::optional<Order> Channel::receive_order() const {
  auto packet = receive_packet(socket_.get());
  if (!packet) return {};
  Order order{.descriptors = std::move(packet->descriptors)};
  Unpacker unpacker{packet->bytes};
  transfer(unpacker, order.guests);
  return order;
}

std::optional<Answer> Channel::receive_answer() const {
  const auto packet = receive_packet(socket_.get());
  if (!packet) return {};
  Answer answer;
  Unpacker unpacker{packet->bytes};
  transfer_each(unpacker, answer.reports, answer.failure, answer.failure_errno);
  return answer;
}

}  // namespace sandbox
