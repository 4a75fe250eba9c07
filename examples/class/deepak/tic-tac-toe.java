// Deepak, assignment 3, part 2
import java.util.Scanner;

public class Main {
  static boolean owns(String board, char mark, int start, int step) {
    return board.charAt(start) == mark && board.charAt(start + step) == mark && board.charAt(start + 2 * step) == mark;
  }

  static boolean wins(String board, char mark) {
    for (int i = 0; i < 3; i++) {
      if (owns(board, mark, 3 * i, 1) || owns(board, mark, i, 3))
        return true;
    }
    return owns(board, mark, 0, 4) || owns(board, mark, 2, 2);
  }

  static String describe(String board) {
    int lead = 0;
    for (char cell : board.toCharArray()) {
      if (cell == 'X')
        lead++;
      if (cell == '0')
        lead--;
    }
    if (lead < 0 || lead > 1)
      return "x";
    if (wins(board, lead == 0 ? 'X' : '0'))
      return "x";
    if (wins(board, 'X'))
      return "1 won";
    if (wins(board, '0'))
      return "2 won";
    if (!board.contains("."))
      return "draw";
    return lead == 0 ? "1" : "2";
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    StringBuilder out = new StringBuilder();
    while (in.hasNext()) out.append(describe(in.next() + in.next() + in.next())).append('\n');
    System.out.print(out);
  }
}
