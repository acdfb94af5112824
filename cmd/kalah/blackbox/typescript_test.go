package blackbox

import (
	"os"
	"path/filepath"
	"testing"

	"kalah/cmd/kalah/kalahtest"
)

// misuses must each be rejected by the generated types, or those prove nothing.
const misuses = `
import type { paths } from "./kalah.js";
import createClient from "openapi-fetch";
const api = createClient<paths, "application/json">();
// @ts-expect-error
api.POST("/api/v1/games", { body: { level: "impossible" } });
// @ts-expect-error
api.POST("/api/v1/games/{id}/moves", { params: { path: { id: "" } }, body: { pit: "3" } });
// @ts-expect-error
api.POST("/api/v1/games/{id}/moves", { params: { path: { id: "" } }, body: {} });
// @ts-expect-error
(await api.POST("/api/v1/games")).data?.game.noSuchField;
`

func TestGeneratedTypeScriptClientPlaysAGame(t *testing.T) {
	dir, node, root := t.TempDir(), kalahtest.Need(t, "node"), kalahtest.Root(t)
	modules := filepath.Join(root, ".ci", "node_modules")
	if _, err := os.Stat(filepath.Join(modules, "openapi-fetch")); err != nil {
		kalahtest.Missing(t, "the npm tools are not installed (npm ci --prefix .ci)")
	}
	check(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	saveExample(t, botsPage, "client.mts", dir)
	check(t, os.WriteFile(filepath.Join(dir, "misuses.mts"), []byte(misuses), 0o600))

	run(t, command(t, dir, node, "node_modules/openapi-typescript/bin/cli.js",
		filepath.Join(root, "openapi.yaml"), "--default-non-nullable=false", "-o", "kalah.d.ts"))
	run(t, command(t, dir, node, "node_modules/typescript/bin/tsc", "--strict", "--skipDefaultLibCheck",
		"--module", "nodenext", "client.mts", "misuses.mts"))
	if output := run(t, command(t, dir, node, "client.mjs", kalahtest.Start(t).URL)); !playedOut.MatchString(output) {
		t.Errorf("the client said %q", output)
	}
}
