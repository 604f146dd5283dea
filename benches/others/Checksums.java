/** A table-driven CRC, and counting queens by backtracking. */
public class Checksums {
    static final int[] table = new int[256];
    static {
        for (int i = 0; i < 256; i++) {
            int c = i;
            for (int bit = 0; bit < 8; bit++) c = (c & 1) != 0 ? 0xEDB88320 ^ c >>> 1 : c >>> 1;
            table[i] = c;
        }
    }

    static int queens(int[] placed, int row) {
        if (row == placed.length) return 1;
        int ways = 0;
        columns:
        for (int column = 0; column < placed.length; column++) {
            for (int above = 0; above < row; above++) {
                if (placed[above] == column || Math.abs(placed[above] - column) == row - above) continue columns;
            }
            placed[row] = column;
            ways += queens(placed, row + 1);
        }
        return ways;
    }

    static long run() {
        byte[] data = new byte[1 << 16];
        for (int i = 0; i < data.length; i++) data[i] = (byte) (i * i >> 3);
        int crc = -1;
        for (int pass = 0; pass < 30; pass++) for (byte b : data) crc = table[(crc ^ b) & 255] ^ crc >>> 8;
        return crc + queens(new int[10], 0);
    }

    public static void main(String[] args) throws Exception {
        long best = Long.MAX_VALUE, result = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            result = run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(result);
        System.err.println("best_ns " + best);
    }
}
