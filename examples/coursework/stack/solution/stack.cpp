#include "stack.h"

#include <stdexcept>

Stack::~Stack() {
  while (top_) pop();
}

void Stack::push(int value) { top_ = new Node{value, top_}; }

int Stack::pop() {
  if (!top_) throw std::out_of_range("the stack is empty");
  const Node top = *top_;
  delete top_;
  top_ = top.below;
  return top.value;
}

int Stack::size() const {
  int count = 0;
  for (const Node* node = top_; node; node = node->below) ++count;
  return count;
}
