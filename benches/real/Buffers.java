// class-path: netty-buffer.jar netty-common.jar
import io.netty.buffer.*;

/** Netty's pooled buffers: frames are written, sliced and read. */
public class Buffers {
    static long run() {
        long sum = 0;
        for (int i = 0; i < 100_000; i++) {
            ByteBuf frame = PooledByteBufAllocator.DEFAULT.heapBuffer(256);
            for (int field = 0; field < 16; field++) frame.writeInt(i + field).writeLong(sum);
            ByteBuf body = frame.retainedSlice(12, 120);
            while (body.isReadable()) sum += body.readInt() + (body.readLong() & 7);
            body.release();
            frame.release();
        }
        return sum;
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
