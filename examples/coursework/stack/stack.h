#pragma once

class Stack {
 public:
  ~Stack();
  void push(int value);
  /// Throws std::out_of_range if the stack is empty.
  int pop();
  int size() const;

 private:
  struct Node {
    int value;
    Node* below;
  };
  Node* top_ = nullptr;
};
