#!/usr/bin/env bash
# Lints and tests the JavaScript package, and then uses its packed file in a fresh project outside the checkout.
#
#     scripts/check_web.sh SOLSAT    (the package's results are compared with this program's)
set -euo pipefail

SOLSAT=$(realpath "$1")
export SOLSAT
cd "$(dirname "$0")/../web"
tools=$PWD/node_modules/.bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Packing builds the package and the site.
npm pack --silent --pack-destination "$work"
"$tools/biome" lint --error-on-warnings ../crates/library/src/render/page src/*.ts src/browser src/node site tests ./*.js
"$tools/tsc"
node --test tests/*.test.js

cd "$work"
echo '{"type": "module"}' >package.json
npm install --silent --offline --no-audit --no-fund ./solsat-*.tgz
cat >user.ts <<'END'
import { deal, InputError, type Report } from "solsat";

const report: Report = await (await deal("freecell", { seed: 1, cells: 3 })).solve({ timeout: 60 });
// @ts-expect-error A timeout is a number.
const fault = await report.instance.solve({ timeout: "soon" }).catch((error: unknown) => error);
console.log(report.verdict, fault instanceof InputError);
END
"$tools/tsc" --strict --module nodenext --target es2022 user.ts
[[ $(node user.js) == 'winnable true' ]]
echo 'packed, installed and solved'
