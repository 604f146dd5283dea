import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Prints the line of javac's first error in each file, or 0. Each file is compiled by itself. */
public class FirstError {
    public static void main(String[] paths) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var options = java.util.List.of("-proc:none", "-Xdiags:compact");
        for (String path : paths) {
            var found = new DiagnosticCollector<JavaFileObject>();
            var task = (JavacTask) javac.getTask(null, files, found, options, null, files.getJavaFileObjects(path));
            // As on the command line, a syntax error ends the compilation.
            task.parse();
            if (found.getDiagnostics().isEmpty()) {
                task.analyze();
            }
            var errors = found.getDiagnostics().stream().filter(one -> one.getKind() == Diagnostic.Kind.ERROR);
            System.out.println(errors.mapToLong(Diagnostic::getLineNumber).findFirst().orElse(0));
        }
    }
}
