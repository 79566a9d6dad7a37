// Prints the errors that Khronos's validator finds in the files named, one a line.
// Exit status 3: it is not installed (`npm install --global gltf-validator`).
const fs = require("fs");

let validator;
try {
    validator = require("gltf-validator");
} catch {
    process.exit(3);
}

(async () => {
    for (const path of process.argv.slice(2)) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
        for (const issue of report.issues.messages.filter((message) => message.severity === 0))
            console.log(`${path}: ${issue.pointer}: ${issue.message}`);
    }
})();
