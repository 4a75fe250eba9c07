// Deepak, assignment 3, part 1
import java.util.Scanner;

public class Main {
  static boolean fits(int[] sides, int[] results, int excess) {
    for (int i = 0; i < results.length; i++) {
      if (sides[i] * excess != results[i])
        return false;
    }
    return true;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    int k = in.nextInt();
    int[][] sides = new int[n + 1][k];
    int[] results = new int[k];
    for (int i = 0; i < k; i++) {
      int p = in.nextInt();
      for (int j = 0; j < 2 * p; j++) sides[Integer.parseInt(in.next())][i] = j < p ? 1 : -1;
      results[i] = "<=>".indexOf(in.next()) - 1;
    }
    int suspects = 0;
    int answer = 0;
    for (int coin = 1; coin <= n; coin++) {
      if (fits(sides[coin], results, 1) || fits(sides[coin], results, -1)) {
        suspects++;
        answer = coin;
      }
    }
    System.out.println(suspects == 1 ? answer : 0);
  }
}
