package web

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

//go:embed static
var static embed.FS

var minifiers = map[string]minify.MinifierFunc{".css": css.Minify, ".js": js.Minify}

// files has a loader for each URL path. A file is minified when it is first asked for, so start-up does not wait.
var files = sync.OnceValue(func() map[string]func() *Asset {
	loaders := map[string]func() *Asset{}
	must(fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		url := "/" + name
		if name == "static/index.html" {
			url = "/"
		}
		loaders[url] = sync.OnceValue(func() *Asset { return prepare(name) })
		return nil
	}))
	return loaders
})

func prepare(name string) *Asset {
	content, err := static.ReadFile(name)
	must(err)
	kind := path.Ext(name)
	if minifier, ok := minifiers[kind]; ok {
		m := minify.New()
		m.AddFunc(kind, minifier)
		content, err = m.Bytes(kind, content)
		must(err)
	}
	return NewAsset(name, content)
}

// must stops on an error in the embedded files, every one of which the tests serve.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// dependency finds a minified module's static imports and its stylesheets, but no dynamic import().
var dependency = regexp.MustCompile(`(?:from|import|import\.meta\.resolve\()"(\.[^"]+)"`)

// withDependencies returns the URL paths of these modules and of everything that loads with them.
func withDependencies(modules []string) []string {
	urls := slices.Clone(modules)
	for i := 0; i < len(urls); i++ {
		for _, match := range dependency.FindAllSubmatch(files()[urls[i]]().Content(), -1) {
			if url := path.Join(path.Dir(urls[i]), string(match[1])); !slices.Contains(urls, url) {
				urls = append(urls, url)
			}
		}
	}
	return urls
}
