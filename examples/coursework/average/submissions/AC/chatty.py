first = float(input("First number, please: "))
second = float(input("And the second: "))
print(f"Their average is {(first + second) / 2:.1f}. Goodbye!")
