#include "stack.h"

Stack::~Stack() {}

void Stack::push(int value) { top_ = new Node{value, top_}; }

int Stack::pop() {
  const int value = top_->value;
  top_ = top_->below;
  return value;
}

int Stack::size() const {
  int count = 0;
  for (const Node* node = top_; node; node = node->below) ++count;
  return count;
}
