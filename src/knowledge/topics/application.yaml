# A program that fails by itself: what it lacks, what it cannot parse, and how its runtime dies.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: file-missing
    match:
      - "[Errno 2] No such file or directory: '<path>'"
      - "open file '<path>': [Errno 2] No such file or directory"
      - "ENOENT: no such file or directory, <_> '<path>'"
      - "FileNotFoundException: <path> (No such file or directory)"
      - "class path resource [<path>] cannot be opened because it does not exist"
      - "NoSuchFileException: <path>"
      - "Could not find file '<path>'"
      - "Could not find a part of the path '<path>'"
      - "The configuration file '<path>' was not found and is not optional"
      - "No such file or directory @ <_> - <path>"
      - 'open() "<path>" failed (2: No such file or directory) in'
      - '[emerg] open() "<path>" failed (2: No such file or directory)'
      - 'cannot load certificate <_*>"<path>": BIO_new_file() failed<_*>No such file'
      - "Unable to access jarfile <path>"
      - "Could not open input file: <path>"
      - 'Config File "<path>" Not Found in'
      - "open <path>: no such file or directory"
      - "cannot stat '<path>': No such file or directory"
      - "cat: <path>: No such file or directory"
      - "open '<path>': No such file or directory"
      - "/bin/sh: 0: cannot open <path>: No such file"
      - "sed: can't read <path>: No such file or directory"
      - "cannot access '<path>': No such file or directory"
      - "can't stat '<path>': No such file or directory"
      - "require(<path>): Failed to open stream: No such file"
      - "require_once(<path>): Failed to open stream: No such file"
    unless:
      - "open /proc/<_>"
      - "open /sys/<_>"
      - "/var/log/pods/<_>"
      - "/var/log/containers/<_>"
      - "/var/lib/kubelet/pods/<_>"
      - "/var/lib/docker/<_>"
      - "/var/lib/containers/<_>"
      - "does not exist yet"
      - "using default"
      - "using defaults"
      - "falling back"
      - "skipping"
      - "ignoring"
    rank: general
    title: "a file that it needs is not there[: {path}]"
    means: The path is not in the image and no volume supplies it. A volume mounted on a directory also hides everything that the image had there.
    next: Compare the path[ {path}] with the container's mountPath, subPath and the ConfigMap's or Secret's key names. A relative path depends on workingDir.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; libuv/libuv include/uv.h
    hits:
      - "FileNotFoundError: [Errno 2] No such file or directory: '/etc/app/config.yaml'"
      - "python: can't open file '/app/main.py': [Errno 2] No such file or directory"
      - "Error: ENOENT: no such file or directory, open '/app/package.json'"
      - "java.io.FileNotFoundException: /config/app.properties (No such file or directory)"
      - "java.io.FileNotFoundException: class path resource [app.properties] cannot be opened because it does not exist"
      - "java.nio.file.NoSuchFileException: /config/truststore.jks"
      - "System.IO.FileNotFoundException: Could not find file '/app/keys.json'."
      - "System.IO.DirectoryNotFoundException: Could not find a part of the path '/app/keys/a.xml'."
      - "The configuration file 'appsettings.json' was not found and is not optional."
      - "Errno::ENOENT: No such file or directory @ rb_sysopen - config/database.yml"
      - 'nginx: [emerg] open() "/etc/nginx/mime.types" failed (2: No such file or directory) in /etc/nginx/nginx.conf:9'
      - 'nginx: [emerg] open() "/etc/nginx/nginx.conf" failed (2: No such file or directory)'
      - 'nginx: [emerg] cannot load certificate "/etc/tls/tls.crt": BIO_new_file() failed (SSL: error:80000002:system library::No such file or directory)'
      - "Error: Unable to access jarfile /app/app.jar"
      - "Could not open input file: artisan"
      - 'Config File "config" Not Found in "[/etc/app]"'
      - "open /etc/app/config.yaml: no such file or directory"
      - "cp: cannot stat '/config/app.ini': No such file or directory"
      - "cat: /config/app.ini: No such file or directory"
      - "/bin/sh: can't open '/scripts/run.sh': No such file or directory"
      - "/bin/sh: 0: cannot open run.sh: No such file"
      - "sed: can't read /etc/app.conf: No such file or directory"
      - "cannot access '/data/app': No such file or directory"
      - "can't stat '/config/*': No such file or directory"
      - "PHP Warning: require(/app/vendor/autoload.php): Failed to open stream: No such file"
      - "PHP Warning: require_once(/app/config.php): Failed to open stream: No such file"
    near_misses:
      - "Could not read settings, using defaults: open /etc/app/local.yaml: no such file or directory"
      - "open /proc/4121/stat: no such file or directory"
      - 'open() "/usr/share/nginx/html/favicon.ico" failed (2: No such file or directory), client: 10.4.0.1'

  - id: path-missing
    match:
      - "no such file or directory"
    unless:
      - "/proc/<_#>/<_>"
    rank: vague
    title: a path that it uses does not exist
    means: The path named in the error is not in the image, and no volume supplies it.
    next: Compare the path with the container's volume mounts and with what the image holds.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    alone: never
    origin: bminor/glibc sysdeps/gnu/errlist.h
    hits:
      - "stat /data/import: no such file or directory"
    near_misses:
      - "readlink /proc/91/fd/20: no such file or directory"

  - id: file-is-a-directory
    match:
      - "read <path>: is a directory"
      - "[Errno 21] Is a directory: '<path>'"
      - "FileNotFoundException: <path> (Is a directory)"
      - '"<path>" failed (21: Is a directory)'
      - "EISDIR: illegal operation on a directory"
    rank: general
    title: it expects a file[ at {path}] and finds a directory
    means: A ConfigMap or Secret mounted without subPath becomes a directory, and so does a subPath that names no key.
    next: Mount the key with a subPath that is spelt exactly like it, or point the program at the file inside that directory.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h
    hits:
      - "read /etc/app/config.yaml: is a directory"
      - "IsADirectoryError: [Errno 21] Is a directory: '/etc/app/config.yaml'"
      - "java.io.FileNotFoundException: /config/app.properties (Is a directory)"
      - 'nginx: [crit] pread() "/etc/nginx/nginx.conf" failed (21: Is a directory)'
      - "Error: EISDIR: illegal operation on a directory, read"
    near_misses:
      - "/etc/app is a directory, reading every file in it"

  - id: module-missing
    match:
      - "ModuleNotFoundError: No module named '<module>'"
      - "ImportError: No module named <module>"
      - "/bin/python<_*>: No module named <module>"
      - "Error: Cannot find module '<module>'"
      - "ERR_MODULE_NOT_FOUND]: Cannot find <_> '<module>'"
      - "cannot load such file -- <module>"
      - "Could not find <module> in <_*> (Bundler::GemNotFound)"
      - "locate <module> in @INC (you may need to install"
      - "Failed opening required '<module>'"
      - "Could not load file or assembly '<module>, Version"
      - 'Error loading ASGI app. Could not import module "<module>"'
      - "Cannot find package '<module>' imported from"
      - "NoSuchModuleError: Can't load plugin: <module>"
      - "Error loading <module> module: No module named"
    title: the module[ {module}] is not in the image, or not where it is looked for
    means: The dependency was not installed in the final image, the working directory is wrong, or a volume is mounted over the code.
    next: Check that the package[ for {module}] is among the production dependencies and copied into the last build stage, and that no mountPath covers the application's directory.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    origin: python/cpython Lib/importlib/_bootstrap.py; nodejs/node lib/internal/modules/cjs/loader.js; ruby/ruby load.c; Perl/perl5 pp_ctl.c
    hits:
      - "ModuleNotFoundError: No module named 'flask'"
      - "ImportError: No module named flask"
      - "/bin/python3: No module named uvicorn"
      - "Error: Cannot find module 'express'"
      - "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'express' imported from /app/index.js"
      - "cannot load such file -- bundler/setup (LoadError)"
      - "Could not find rake-13.0.6 in locally installed gems (Bundler::GemNotFound)"
      - "Can't locate DBI.pm in @INC (you may need to install the DBI module)"
      - "PHP Fatal error:  Uncaught Error: Failed opening required '/var/www/vendor/autoload.php'"
      - "System.IO.FileNotFoundException: Could not load file or assembly 'Shop.Core, Version=1.0.0.0'"
      - 'Error loading ASGI app. Could not import module "main".'
      - "Error: Cannot find package 'codec' imported from /app/index.js"
      - "NoSuchModuleError: Can't load plugin: sqlalchemy.dialects:postgres"
      - "Error loading psycopg2 module: No module named 'psycopg2'"
    near_misses:
      - "WARNING - Exception when importing 'flow.Hook' from 'flow-blob' package: No module named 'blob.client'"

  - id: java-class-missing
    match:
      - "Could not find or load main class <class>"
      - "ClassNotFoundException: <class>"
      - "NoClassDefFoundError: <class>"
      - "Failed to load driver class <class>"
      - "no main manifest attribute, in"
      - "No suitable driver found for"
      - "Cannot load driver class: <class>"
    unless:
      - "Could not initialize class"
      - "Could not initialize class"
    title: the Java class[ {class}] is not on the class path
    means: A jar is missing from the image or the class path, or the application was packaged without its dependencies.
    next: Check the -cp or -jar argument, and that the jar[ with {class}] is packaged at run-time scope and not hidden by a volume.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: openjdk/jdk src/java.base/share/classes/sun/launcher/resources/launcher.properties; openjdk/jdk src/java.base/share/classes/jdk/internal/loader/BuiltinClassLoader.java
    hits:
      - "Error: Could not find or load main class org.example.Shop"
      - "java.lang.ClassNotFoundException: org.postgresql.Driver"
      - "java.lang.NoClassDefFoundError: org/slf4j/LoggerFactory"
      - "Failed to load driver class org.postgresql.Driver in either of HikariConfig class loader or Thread context classloader"
      - "no main manifest attribute, in /app/app.jar"
      - "No suitable driver found for jdbc:postgresql://db/shop"
      - "Cannot load driver class: org.example.Driver"
    near_misses:
      - "java.lang.NoClassDefFoundError: Could not initialize class org.example.Settings"

  - id: library-version-conflict
    match:
      - "ImportError: cannot import name"
      - "NoSuchMethodError:"
      - "attempt was made to call a method that does not exist"
      - "may indicate binary incompatibility"
      - "ERR_REQUIRE_ESM"
      - "NoSuchFieldError:"
      - "AbstractMethodError"
      - "IncompatibleClassChangeError"
      - "java.lang.VerifyError"
      - "loader constraint violation"
      - "System.MissingMethodException"
      - "System.TypeLoadException"
      - "AttributeError: module '<_>' has no attribute"
      - "got an unexpected keyword argument"
      - "ImportError: <_>: undefined symbol"
      - "symbol lookup error: <_>: undefined symbol"
      - "ContextualVersionConflict"
      - "ERR_PACKAGE_PATH_NOT_EXPORTED"
      - "does not provide an export named"
      - "You have already activated <_*>, but your Gemfile requires"
      - "Descriptors cannot <_*>be created directly"
    unless:
      - "RuntimeWarning"
    title: its libraries are of versions that do not fit together
    means: The code calls something that the installed version of a library does not have. An unpinned dependency moved at the last build, or in Python two modules import each other.
    next: Compare the dependency versions of this image with those of the last one that worked, and pin the one that changed.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    origin: python/cpython Python/ceval.c; openjdk/jdk src/hotspot/share/interpreter/linkResolver.cpp
    hits:
      - "ImportError: cannot import name 'url_quote' from 'werkzeug.urls'"
      - "java.lang.NoSuchMethodError: 'void org.example.Parser.reset(int)'"
      - "An attempt was made to call a method that does not exist."
      - "ValueError: numpy.dtype size changed, may indicate binary incompatibility."
      - "Error [ERR_REQUIRE_ESM]: require() of ES Module /app/node_modules/fetcher/index.js not supported."
      - "java.lang.NoSuchFieldError: INSTANCE"
      - "java.lang.AbstractMethodError"
      - "java.lang.IncompatibleClassChangeError"
      - "java.lang.VerifyError: Bad type on operand stack"
      - "java.lang.LinkageError: loader constraint violation"
      - "System.MissingMethodException: Method not found: 'Void Shop.Store.Open()'"
      - "System.TypeLoadException: Could not load type 'Shop.Store'"
      - "AttributeError: module 'codec' has no attribute 'loads'"
      - "TypeError: open() got an unexpected keyword argument 'proxies'"
      - "ImportError: /app/fast.so: undefined symbol: fast_open"
      - "symbol lookup error: /lib/libfast.so: undefined symbol"
      - "pkg_resources.ContextualVersionConflict"
      - "ERR_PACKAGE_PATH_NOT_EXPORTED"
      - "SyntaxError: The requested module 'codec' does not provide an export named 'parse'"
      - "You have already activated rack 3.0.1, but your Gemfile requires rack 2.2.8"
      - "TypeError: Descriptors cannot be created directly"
    near_misses:
      - "RuntimeWarning: numpy.ufunc size changed, may indicate binary incompatibility"

  - id: runtime-version-mismatch
    match:
      - "UnsupportedClassVersionError"
      - "You must install or update .NET to run this application"
      - "It was not possible to find any compatible framework version"
      - "was compiled against a different Node.js version"
      - "Your Ruby version is <_>, but your Gemfile specified"
      - "Your Composer dependencies require a PHP version"
      - 'The engine "node" is incompatible with this module'
      - "Unsupported class file major version"
      - "digital envelope routines::unsupported"
    title: it was built for another version of its runtime than the image has
    means: The build stage and the final image use different versions of Java, .NET, Node.js, Ruby or PHP.
    next: Use the same runtime version in the final base image as in the build, or lower the build's target version.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: openjdk/jdk src/hotspot/share/classfile/classFileParser.cpp; dotnet/runtime src/native/corehost/fxr/fx_resolver.messages.cpp; nodejs/node src/node_binding.cc
    hits:
      - "java.lang.UnsupportedClassVersionError: org/example/Shop has been compiled by a more recent version of the Java Runtime"
      - "You must install or update .NET to run this application."
      - "It was not possible to find any compatible framework version"
      - "was compiled against a different Node.js version using"
      - "Your Ruby version is 3.1.4, but your Gemfile specified 3.2.2"
      - 'Your Composer dependencies require a PHP version ">= 8.2.0".'
      - 'The engine "node" is incompatible with this module'
      - "Unsupported class file major version 65"
      - "Error: error:0308010C:digital envelope routines::unsupported"
    near_misses:
      - "Starting Shop using Java 21.0.2 with PID 1"

  - id: shared-library-missing
    match:
      - "<library>: cannot open shared object file"
      - "Error loading shared library <library>: No such file"
      - "<library>: version `<_>' not found (required by"
      - "Error relocating <_>: <_>: symbol not found"
      - "UnsatisfiedLinkError: no <library> in java.library.path"
      - "Unable to load shared library '<library>'"
      - "find a valid ICU package installed on the system"
    unless:
      - "Could not load dynamic library"
      - "dlerror:"
    title: a shared library[, {library},] is missing from the image or too old
    means: The program was built on a system with libraries that the final image lacks. A glibc program on Alpine's musl fails in the same way.
    next: Install the package[ that has {library}] in the final image, or build on the same base image that it runs on.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    origin: bminor/glibc elf/dl-load.c; bminor/glibc elf/dl-version.c; musl, ldso/dynlink.c
    hits:
      - "/app/server: error while loading shared libraries: libssl.so.1.1: cannot open shared object file: No such file or directory"
      - "Error loading shared library libstdc++.so.6: No such file or directory (needed by /app/server)"
      - "/app/server: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by /app/server)"
      - "Error relocating /app/server: __fprintf_chk: symbol not found"
      - "java.lang.UnsatisfiedLinkError: no tcnative in java.library.path"
      - "System.DllNotFoundException: Unable to load shared library 'libgdiplus' or one of its dependencies."
      - "Couldn't find a valid ICU package installed on the system."
    near_misses:
      - "Could not load dynamic library 'libcudart.so.11.0'; dlerror: libcudart.so.11.0: cannot open shared object file: No such file or directory"

  - id: setting-missing
    match:
      - "Could not resolve placeholder '<setting>'"
      - "required key <setting> missing value"
      - 'required environment variable "<setting>" is not set'
      - "ImproperlyConfigured: Set the <setting> environment variable"
      - "ImproperlyConfigured: The <setting> setting must not be empty"
      - "<setting> not found. Declare it as envvar"
      - "Environment variable not found: <setting>"
      - "Missing required environment variable<_*> <setting>$"
      - "Missing required environment variables"
      - "Error: environment variable <setting> is not set"
      - "Error: <setting> environment variable is not set"
      - "environment variable <setting> is required"
      - "<setting> environment variable is required"
      - "<setting> environment variable must be set"
      - "<setting>: unbound variable"
      - "<setting>: parameter not set"
      - "<setting>: parameter null or not set"
      - "SRCFG00014: The config property <setting> is required"
      - "Could not resolve substitution to a value: ${<setting>}"
      - "No configuration setting found for key '<setting>'"
      - "`secret_key_base` for"
      - "Missing encryption key to decrypt file with"
      - "No application encryption key has been specified"
      - "ConnectionString property has not been initialized"
      - "Value cannot be null. (Parameter 'connectionString')"
      - "validation error for Settings"
      - "validation errors for Settings"
      - "raise KeyError(key) from None"
      - 'Missing required configuration "<setting>" which has no default value'
      - 'Configuration key "<setting>" does not exist'
      - 'Configuration property "<setting>" is not defined'
      - 'Config validation error: "<setting>" is required'
      - 'Environment variable not found: "<setting>"'
      - "The <setting> environment variable is empty or not set"
      - "<setting> environment variable not set"
      - "environment variable <setting> must be set"
      - "ImproperlyConfigured: Requested setting <setting>, but settings are not configured"
    unless:
      - "using default"
      - "defaulting to"
      - "falling back"
      - "ALLOW_EMPTY_PASSWORD"
    title: a required setting[, {setting},] has no value
    means: The program reads a variable or property that the pod does not give it, or gives it under another name.
    next: Add the setting[ {setting}] to the container's env or to the ConfigMap or Secret under envFrom, then restart the pod. Variables are only read at start.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=variables:.spec.containers[*].env[*].name,from:.spec.containers[*].envFrom",
      ]
    origin: spring-projects/spring-framework spring-core/src/main/java/org/springframework/util/PropertyPlaceholderHelper.java; kelseyhightower/envconfig envconfig.go; joke2k/django-environ environ/environ.py; caarlos0/env error.go
    hits:
      - 'java.lang.IllegalArgumentException: Could not resolve placeholder ''DB_HOST'' in value "${DB_HOST}"'
      - "required key DB_HOST missing value"
      - 'env: required environment variable "DB_HOST" is not set'
      - "django.core.exceptions.ImproperlyConfigured: Set the DATABASE_URL environment variable"
      - "ImproperlyConfigured: The SECRET_KEY setting must not be empty."
      - "DB_HOST not found. Declare it as envvar or define a default value."
      - "error: Environment variable not found: DATABASE_URL."
      - "Error: Missing required environment variable: API_TOKEN"
      - "Error: Missing required environment variables: API_TOKEN, DB_HOST"
      - "Error: environment variable API_TOKEN is not set"
      - "Error: API_TOKEN environment variable is not set"
      - "environment variable API_TOKEN is required"
      - "API_TOKEN environment variable is required"
      - "WATCH_NAMESPACE environment variable must be set"
      - "/start.sh: line 4: DB_HOST: unbound variable"
      - "/start.sh: 4: DB_HOST: parameter not set"
      - "/start.sh: line 4: DB_HOST: parameter null or not set"
      - "SRCFG00014: The config property db.host is required but it could not be found in any config source"
      - "Could not resolve substitution to a value: ${DB_HOST}"
      - "com.typesafe.config.ConfigException$Missing: No configuration setting found for key 'db'"
      - "ArgumentError: Missing `secret_key_base` for 'production' environment"
      - "Missing encryption key to decrypt file with. Ask your team for your master key"
      - "No application encryption key has been specified."
      - "The ConnectionString property has not been initialized."
      - "System.ArgumentNullException: Value cannot be null. (Parameter 'connectionString')"
      - "pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings"
      - "pydantic_core._pydantic_core.ValidationError: 2 validation errors for Settings"
      - "raise KeyError(key) from None"
      - 'Missing required configuration "zookeeper.connect" which has no default value'
      - 'Error: Configuration key "DB_HOST" does not exist'
      - 'Error: Configuration property "db.host" is not defined'
      - 'Config validation error: "DB_HOST" is required'
      - 'Environment variable not found: "DB_HOST"'
      - "ERROR ==> The STORE_PASSWORD environment variable is empty or not set"
      - "Error: DB_HOST environment variable not set"
      - "panic: environment variable DB_HOST must be set"
      - "django.core.exceptions.ImproperlyConfigured: Requested setting DATABASES, but settings are not configured"
    near_misses:
      - "environment variable LOG_LEVEL is not set, using info"

  - id: spring-datasource-missing
    match:
      - "Failed to configure a DataSource"
      - "Failed to determine a suitable driver class"
      - "URL must start with 'jdbc'"
      - "claims to not accept jdbcUrl"
    title: Spring has no database URL
    means: spring.datasource.url is empty or not a JDBC URL, often because the profile that sets it is not active.
    next: Set SPRING_DATASOURCE_URL to a value that starts with jdbc, or set SPRING_PROFILES_ACTIVE to the profile that holds it.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=variables:.spec.containers[*].env[*].name,from:.spec.containers[*].envFrom",
      ]
    alone: always
    origin: Spring Boot, DataSourceBeanCreationFailureAnalyzer
    hits:
      - "Failed to configure a DataSource: 'url' attribute is not specified and no embedded datasource could be configured."
      - "Failed to determine a suitable driver class"
      - "java.lang.IllegalArgumentException: URL must start with 'jdbc'"
      - "Driver org.postgresql.Driver claims to not accept jdbcUrl, ${DB_URL}"
    near_misses:
      - "HikariDataSource - Start completed."

  - id: spring-bean-missing
    match:
      - "required a bean of type '<type>' that could not be found"
      - "NoSuchBeanDefinitionException: No qualifying bean of type '<type>'"
    title: Spring finds no bean[ of type {type}]
    means: The class that provides the bean was not loaded. If the same build starts elsewhere, a profile or a property that switches it on differs here.
    next: Compare SPRING_PROFILES_ACTIVE and the properties behind its conditions with a place where it starts. Running with --debug lists why each configuration was left out.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=variables:.spec.containers[*].env[*].name,from:.spec.containers[*].envFrom",
      ]
    alone: always
    origin: spring-projects/spring-framework spring-beans/src/main/java/org/springframework/beans/factory/NoSuchBeanDefinitionException.java
    hits:
      - "Parameter 0 of constructor in org.example.Shop required a bean of type 'org.example.Mailer' that could not be found."
      - "org.springframework.beans.factory.NoSuchBeanDefinitionException: No qualifying bean of type 'org.example.Mailer' available"
    near_misses:
      - "Creating shared instance of singleton bean 'mailer'"

  - id: spring-property-invalid
    match:
      - "Failed to bind properties under '<setting>'"
    rank: vague
    title: Spring cannot bind the property {setting}
    means: The value does not convert to the property's type. It may be an unexpanded placeholder, or carry quotes or a newline from the manifest.
    next: Check the value of {setting}, also in its upper-case form as an environment variable, which overrides the files.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: Spring Boot, BindFailureAnalyzer
    hits:
      - "Failed to bind properties under 'server.port' to java.lang.Integer"
    near_misses:
      - "Bound properties under 'server'"

  - id: service-variable-clash
    match:
      - 'For input string: "tcp://<_>"'
      - "invalid literal for int() with base 10: 'tcp://<_>'"
      - "Port could not be cast to integer value as 'tcp:<_*>'"
      - 'strconv.Atoi: parsing "tcp://<_>"'
      - 'strconv.ParseInt: parsing "tcp://<_>"'
      - "'tcp<_*>' is not a valid port number"
      - "'tcp://<_>' is not a valid integer"
      - 'invalid integer value "tcp://<_>"'
      - 'invalid port in <_*>"<_*>tcp://<_>"'
      - 'invalid port ":tcp:" after host'
      - "address <_*>tcp://<_>: too many colons in address"
      - "ERR_SOCKET_BAD_PORT]<_*>'tcp://<_>'"
      - '"tcp://<_>"<_*>Origin: System Environment Property'
      - "port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS instead"
      - 'listen URL "<_>:tcp://<_>" parse error'
      - "Failed to parse: <_>:tcp://<_>"
    title: a variable that Kubernetes sets for a Service overwrote its port setting
    means: "For each Service, Kubernetes gives pods a variable such as REDIS_PORT with a tcp:// address in it. The program reads a variable of the same name and expects a number."
    next: Set enableServiceLinks to false in the pod's spec, or set the variable yourself in env, or rename the Service.
    command: [kubectl, get, services, -n, "{namespace}"]
    alone: always
    origin: kubernetes/kubernetes pkg/kubelet/envvars/envvars.go
    hits:
      - 'java.lang.NumberFormatException: For input string: "tcp://10.96.14.2:6379"'
      - "ValueError: invalid literal for int() with base 10: 'tcp://10.96.14.2:6379'"
      - "ValueError: Port could not be cast to integer value as 'tcp:'"
      - 'strconv.Atoi: parsing "tcp://10.96.14.2:6379": invalid syntax'
      - 'strconv.ParseInt: parsing "tcp://10.96.14.2:6379": invalid syntax'
      - "Error: 'tcp://10.96.14.2:8000' is not a valid port number."
      - "Error: Invalid value for '--port': 'tcp://10.96.14.2:8000' is not a valid integer."
      - 'invalid integer value "tcp://10.96.14.2:5432" for connection option "port"'
      - 'nginx: [emerg] invalid port in upstream "ledger:tcp://10.96.14.2:80"'
      - 'invalid port ":tcp:" after host'
      - "address :tcp://10.96.14.2:8080: too many colons in address"
      - "RangeError [ERR_SOCKET_BAD_PORT]: Port should be 0 or more. Received type string ('tcp://10.96.14.2:6379')."
      - 'Value: "tcp://10.96.14.2:8080" Origin: System Environment Property "SERVER_PORT"'
      - "port is deprecated. Please use KAFKA_ADVERTISED_LISTENERS instead."
      - 'listen URL "ldap://dir:tcp://10.0.0.4:389" parse error'
      - "Failed to parse: http://orders:tcp://10.0.0.4:80"
    near_misses:
      - "REDIS_PORT=tcp://10.96.14.2:6379"
      - 'java.lang.NumberFormatException: For input string: "abc"'

  - id: config-yaml-invalid
    match:
      - "yaml: line <line#>: did not find expected"
      - "yaml: line <line#>: could not find expected"
      - "yaml: line <line#>: mapping values are not allowed"
      - "yaml: line <line#>: found character that cannot start any token"
      - "scanner.ScannerError"
      - "parser.ParserError"
      - "snakeyaml.scanner.ScannerException"
      - "snakeyaml.parser.ParserException"
      - "YAMLException:"
      - "Psych::SyntaxError"
      - "yaml: line <line#>: found unexpected"
      - "yaml: line <line#>: found unknown escape character"
      - "yaml: line <line#>: found a tab character"
      - 'line <line#>: mapping key "<_>" already defined'
      - "yaml: did not find expected"
      - "yaml: mapping values are not allowed"
    unless:
      - "converting YAML to JSON"
    rank: general
    title: a YAML file that it reads does not parse[ (line {line})]
    means: The file is malformed, usually by its indentation or an unquoted value. Kubernetes does not check what a ConfigMap holds.
    next: Look at the file as it stands in the ConfigMap[, at and just before line {line}], after any templating.
    command: [kubectl, get, configmaps, -n, "{namespace}"]
    origin: go-yaml/yaml decode.go; yaml/pyyaml lib/yaml/scanner.py; nodeca/js-yaml lib/exception.js
    hits:
      - "yaml: line 12: did not find expected key"
      - "yaml: line 12: could not find expected ':'"
      - "yaml: line 12: mapping values are not allowed in this context"
      - "yaml: line 12: found character that cannot start any token"
      - "yaml.scanner.ScannerError: mapping values are not allowed here"
      - "yaml.parser.ParserError: while parsing a block mapping"
      - "org.yaml.snakeyaml.scanner.ScannerException: while scanning a simple key"
      - "org.yaml.snakeyaml.parser.ParserException: while parsing a block mapping"
      - "YAMLException: bad indentation of a mapping entry (12:3)"
      - "Psych::SyntaxError: (config/database.yml): did not find expected key"
      - "yaml: line 4: found unexpected end of stream"
      - "yaml: line 4: found unknown escape character"
      - "yaml: line 4: found a tab character"
      - 'line 4: mapping key "port" already defined'
      - "yaml: did not find expected key"
      - "yaml: mapping values are not allowed in this context"
    near_misses:
      - "Loaded yaml: 12 lines from /etc/app/config.yaml"

  - id: config-option-rejected
    match:
      - "field <option> not found in type"
      - "unknown variable '<option>'"
      - "unknown setting [<option>]"
      - 'unrecognized configuration parameter "<option>" in file'
      - "has invalid keys: <option>"
      - "FATAL CONFIG FILE ERROR"
      - "Bad directive or wrong number of arguments"
      - 'configuration file "<_>" contains errors'
      - "yaml: unmarshal errors"
      - "Syntax error on line <_#> of"
      - "Fatal errors found in configuration"
      - "unknown configuration property '<option>'"
      - 'unknown type: "<option>" for id'
      - "Unknown output plugin '<option>'"
      - "Unknown filter plugin '<option>'"
      - "tried to instance a plugin name that don't exist"
      - "definition for this key is missing"
      - "Invalid command '<option>', perhaps misspelled"
    unless:
      - "[Warning]"
    title: "its configuration has an option that it does not accept[: {option}]"
    means: The option is misspelt, in the wrong place, or belongs to another version than the image's.
    next: Check the option[ {option}] against the manual of the version that the image runs, and whether the image's tag moved.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    origin: go-yaml/yaml decode.go; redis/redis src/config.c; MySQL, Server Error Message Reference; postgres/postgres src/backend/utils/misc/guc.c
    hits:
      - "line 14: field scrape_intervall not found in type config.plain"
      - "[ERROR] [MY-000067] [Server] unknown variable 'query_cache_size=0'."
      - "java.lang.IllegalArgumentException: unknown setting [node.master] please check that any required plugins are installed"
      - 'unrecognized configuration parameter "wal_keep_segments" in file "/etc/db/postgresql.conf" line 4'
      - "'' has invalid keys: loging"
      - "*** FATAL CONFIG FILE ERROR (Redis 7.2.4) ***"
      - "Bad directive or wrong number of arguments"
      - 'FATAL:  configuration file "/etc/db/postgresql.conf" contains errors'
      - "yaml: unmarshal errors:"
      - "AH00526: Syntax error on line 12 of /usr/local/apache2/conf/httpd.conf:"
      - "Fatal errors found in configuration."
      - "unknown configuration property 'retry'"
      - '''exporters'' unknown type: "logging" for id: "logging"'
      - "Fluent::ConfigError Unknown output plugin 'store'"
      - "Fluent::ConfigError Unknown filter plugin 'trim'"
      - "tried to instance a plugin name that don't exist"
      - "definition for this key is missing"
      - "AH00526: Invalid command 'RewriteEngine', perhaps misspelled"
    near_misses:
      - "Loaded configuration file /etc/app/config.yaml"

  - id: flag-unknown
    match:
      - "flag provided but not defined: <flag>"
      - "unknown flag: <flag>"
      - "unknown shorthand flag: '<flag>'"
      - "unknown long flag '<flag>'"
      - 'unknown command "<flag>" for'
      - "error: unrecognized arguments: <flag>"
      - "Error: No such option: <flag>"
      - "error: unknown option '<flag>'"
      - "error: unexpected argument '<flag>' found"
      - "unrecognized option '<flag>'"
      - "Unrecognized option: <flag>"
      - "Unrecognized VM option '<flag>'"
      - "node: bad option: <flag>"
      - "Error: No such command '<flag>'"
      - "error: unrecognized subcommand '<flag>'"
      - "Unknown option: '<flag>'"
      - "unrecognised option '<flag>'"
      - "Error parsing commandline arguments: unexpected <flag>"
    unless:
      - "Ignoring unrecognized"
      - 'for "kubectl"'
      - 'for "helm"'
    title: "it is started with an argument that it does not know[: {flag}]"
    means: The flag was removed or renamed in this version, or a flag and its value were written as one item of args.
    next: Compare command and args with the --help of the image's version. Write each argument as its own list item, or as --flag=value.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: golang/go src/flag/flag.go; spf13/pflag flag.go; spf13/cobra args.go; python/cpython Lib/argparse.py
    hits:
      - "flag provided but not defined: -metrics-addr"
      - "Error: unknown flag: --logtostderr"
      - "Error: unknown shorthand flag: 'x' in -x"
      - "error: unknown long flag '--storage.retention'"
      - 'Error: unknown command "serv" for "vaultsync"'
      - "main.py: error: unrecognized arguments: --workers"
      - "Error: No such option: --workers"
      - "error: unknown option '--workers'"
      - "error: unexpected argument '--workers' found"
      - "server: unrecognized option '--workers'"
      - "Unrecognized option: --add-opens"
      - "Unrecognized VM option 'UseConcMarkSweepGC'"
      - "node: bad option: --openssl-legacy"
      - "Error: No such command 'serve'"
      - "error: unrecognized subcommand 'serve'"
      - "Unknown option: '--auto-build'"
      - "mongod: unrecognised option '--smallfiles'"
      - "Error parsing commandline arguments: unexpected true"
    near_misses:
      - "Flag --logtostderr has been deprecated, will be removed in a future release"

  - id: flag-value-invalid
    match:
      - 'invalid value "<_*>" for flag <flag>:'
      - 'invalid argument "<_*>" for "<flag>" flag'
      - "flag needs an argument: <flag>"
      - 'required flag(s) "<flag>"'
      - "the following arguments are required: <flag>"
    title: an argument[, {flag},] is missing or has a value that it rejects
    means: The value is empty or of the wrong kind. A $(VAR) in args stays as written when the variable is not defined, and $VAR is never expanded without a shell.
    next: Check the argument[ {flag}] in the container's args, and that every variable that it uses is defined in env.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: golang/go src/flag/flag.go; spf13/pflag flag.go; spf13/cobra command.go; python/cpython Lib/argparse.py
    hits:
      - 'invalid value "$(PORT)" for flag -port: parse error'
      - 'Error: invalid argument "ten" for "--workers" flag: invalid syntax'
      - "flag needs an argument: --config"
      - 'Error: required flag(s) "bucket" not set'
      - "main.py: error: the following arguments are required: --bucket"
    near_misses:
      - 'FLAG: --workers="10"'

  - id: shell-command-not-found
    match:
      - "<command>: command not found"
      - "/bin/sh: <_#>: exec: <command>: not found"
      - "/bin/sh: <_#>: <command>: not found"
      - "^sh: <_#>: <command>: not found"
      - "<_>.sh: <_#>: <command>: not found"
      - "<_>.sh: line <_#>: <command>: not found"
      - "line <_#>: exec: <command>: not found"
      - "exec: line <_#>: <command>: not found"
      - "/bin/sh: <command>: not found"
      - "^sh: <command>: not found"
      - "/usr/bin/env: '<command>': No such file or directory"
      - "env: can't execute '<command>': No such file or directory"
      - "^/bin/bash: <command>: No such file or directory"
    unless:
      - '<_>\r'':'
    rank: general
    title: "its script calls a program that the image does not have[: {command}]"
    means: The program is not installed or not on the PATH. Slim and distroless images leave out most tools, and a volume can hide a directory.
    next: Install the program[ {command}] in the image or call it by its full path. If it is a file that exists, check its first line and its line endings.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: GNU Bash, execute_cmd.c; Dash, src/exec.c; BusyBox, shell/ash.c
    hits:
      - "/start.sh: line 4: curl: command not found"
      - "/bin/sh: 1: exec: gunicorn: not found"
      - "/bin/sh: 1: curl: not found"
      - "sh: 1: next: not found"
      - "/start.sh: 4: curl: not found"
      - "/start.sh: line 4: curl: not found"
      - "/start.sh: line 9: exec: gunicorn: not found"
      - "/start.sh: exec: line 9: gunicorn: not found"
      - "/bin/sh: curl: not found"
      - "sh: curl: not found"
      - "/usr/bin/env: 'bash': No such file or directory"
      - "env: can't execute 'bash': No such file or directory"
      - "/bin/bash: /app/run.sh: No such file or directory"
    near_misses:
      - 'Failed to pull image "registry.example/till:9.9": not found'

  - id: shell-syntax-error
    match:
      - "syntax error near unexpected token"
      - "syntax error: unexpected end of file"
      - "/bin/sh: syntax error: unexpected"
      - "^sh: syntax error: unexpected"
      - "/bin/sh: syntax error: unterminated quoted string"
      - "line <_#>: <_*>: bad substitution"
      - "line <_#>: syntax error: unexpected"
      - '<_#>: Syntax error: "<_>" unexpected'
      - "Syntax error: end of file unexpected"
      - "Syntax error: word unexpected"
      - "Syntax error: Unterminated quoted string"
      - "unexpected EOF while looking for matching"
      - "<_#>: Bad substitution"
      - "Illegal option -o pipefail"
    unless:
      - '<_>\r'''
    rank: general
    title: its shell script does not parse
    means: The script has a syntax error, or uses bash features under a plain sh. YAML's folded style (>) also joins lines that the shell needs apart.
    next: Check the script with sh -n. Write it as one argument after -c in a literal block (|), and run it with bash if it uses arrays or double brackets.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    alone: always
    origin: GNU Bash, parse.y; Dash, src/parser.c; BusyBox, shell/ash.c
    hits:
      - "/bin/bash: -c: line 1: syntax error near unexpected token `done'"
      - "/start.sh: line 14: syntax error: unexpected end of file"
      - '/bin/sh: syntax error: unexpected "done"'
      - 'sh: syntax error: unexpected "done"'
      - "/bin/sh: syntax error: unterminated quoted string"
      - "/start.sh: line 4: ${a b}: bad substitution"
      - '/start.sh: line 4: syntax error: unexpected "("'
      - '/bin/sh: 1: Syntax error: "(" unexpected'
      - '/bin/sh: 1: Syntax error: end of file unexpected (expecting "done")'
      - '/bin/sh: 1: Syntax error: word unexpected (expecting "do")'
      - "/bin/sh: 1: Syntax error: Unterminated quoted string"
      - '/bin/bash: -c: line 1: unexpected EOF while looking for matching `"'''
      - "/start.sh: 4: Bad substitution"
      - "/start.sh: 2: set: Illegal option -o pipefail"
    near_misses:
      - 'ERROR:  syntax error at or near "FORM"'

  - id: script-has-crlf
    match:
      - '$''<_*>\r'': command not found'
      - "<_>^M: bad interpreter"
      - '/usr/bin/env: ''<_>\r'': No such file or directory'
      - 'syntax error near unexpected token `$''<_>\r'''
    title: its script has Windows line endings
    means: Each line ends in a carriage return, which Linux takes as part of the command or of the interpreter's name.
    next: Convert the script to LF (dos2unix), rebuild the image or ConfigMap, and keep it so with eol=lf in .gitattributes.
    alone: always
    origin: GNU Bash, execute_cmd.c; coreutils/coreutils src/env.c
    hits:
      - '/start.sh: line 2: $''\r'': command not found'
      - "bash: /start.sh: /bin/bash^M: bad interpreter: No such file or directory"
      - '/usr/bin/env: ''bash\r'': No such file or directory'
      - '/start.sh: line 4: syntax error near unexpected token `$''do\r'''''
    near_misses:
      - "/start.sh: line 2: curl: command not found"

  - id: entrypoint-not-loadable
    match:
      - "^exec <path>: no such file or directory"
      - "exec user process caused<_*>no such file or directory"
      - "exec container process (missing dynamic library?) `<path>`"
      - "<path>: cannot execute: required file not found"
      - "<path>: <_>: bad interpreter: No such file"
    unless:
      - "<_>^M: bad interpreter"
    title: the kernel cannot find the interpreter or loader of its entrypoint[ {path}]
    means: The file itself is usually there. What is missing is the shell in its first line, which Windows line endings also spoil, or the C library that a binary was linked against.
    next: For a script, use LF line endings and a shell that the image has. For a binary on scratch or Alpine, link it statically (CGO_ENABLED=0) or use a glibc base image.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: opencontainers/runc libcontainer/standard_init_linux.go; containers/crun src/libcrun/container.c; GNU Bash, execute_cmd.c
    hits:
      - "exec /app/server: no such file or directory"
      - "standard_init_linux.go:228: exec user process caused: no such file or directory"
      - "exec container process (missing dynamic library?) `/app/server`: No such file or directory"
      - "bash: /app/server: cannot execute: required file not found"
      - "bash: /start.sh: /bin/zsh: bad interpreter: No such file or directory"
    near_misses:
      - 'unable to start container process: exec: "/bin/server": stat /bin/server: no such file or directory: unknown'

  - id: script-not-executable
    match:
      - "^exec <path>: permission denied"
      - "fork/exec <path>: permission denied"
      - "/bin/sh: 1: <path>: Permission denied"
      - "^sh: 1: <path>: Permission denied"
      - "exec: <path>: Permission denied"
      - "/bin/sh: <_>.sh: Permission denied"
      - "bash: line 1: <_>.sh: Permission denied"
      - "exec user process caused<_*>permission denied"
      - "/bin/sh: 0: cannot open <path>: Permission denied"
    unless:
      - 'exec: "<_>": permission denied'
    title: "the program that it starts is not executable[: {path}]"
    means: The file lacks the execute bit for this user. Files from a ConfigMap have mode 0644 unless the volume says otherwise.
    next: Run chmod +x on it in the image, or set defaultMode to 0755 on the ConfigMap volume, or pass the script to sh.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: opencontainers/runc libcontainer/standard_init_linux.go; golang/go src/os/exec_posix.go; Dash, src/exec.c
    hits:
      - "exec /app/server: permission denied"
      - "fork/exec /plugins/backup: permission denied"
      - "/bin/sh: 1: /scripts/run.sh: Permission denied"
      - "sh: 1: next: Permission denied"
      - "/start.sh: 9: exec: /app/server: Permission denied"
      - "/bin/sh: /scripts/run.sh: Permission denied"
      - "bash: line 1: /scripts/run.sh: Permission denied"
      - "standard_init_linux.go:228: exec user process caused: permission denied"
      - "/bin/sh: 0: cannot open start.sh: Permission denied"
    near_misses:
      - "/bin/sh: 1: cannot create /data/out: Permission denied"

  - id: wrong-architecture
    match:
      - "exec <path>: exec format error"
      - "[Errno 8] Exec format error: '<path>'"
      - "exec format error"
    unless:
      - "modprobe:"
      - "insmod:"
    title: the program[ {path}] is not built for this node's CPU architecture
    means: "An arm64 image runs on an amd64 node or the reverse, as happens with images built on an Apple laptop. A script with no #! line gives the same error."
    next: Build the image for the node's architecture (docker buildx build --platform linux/amd64,linux/arm64), or select nodes by kubernetes.io/arch. For a script, check its first line.
    command: [kubectl, get, nodes, -L, kubernetes.io/arch]
    alone: always
    origin: golang/go src/syscall/zerrors_linux_amd64.go; bminor/glibc sysdeps/gnu/errlist.h; opencontainers/runc libcontainer/standard_init_linux.go
    hits:
      - "exec /app/server: exec format error"
      - "OSError: [Errno 8] Exec format error: '/usr/bin/convert'"
      - "standard_init_linux.go:228: exec user process caused: exec format error"
      - "bash: /app/server: cannot execute binary file: Exec format error"
    near_misses:
      - "modprobe: ERROR: could not insert 'wireguard': Exec format error"

  - id: cpu-feature-missing
    match:
      - "Illegal instruction"
      - "CPU does not support x86-64-v<_#>"
      - "CPU ISA level is lower than required"
      - "requires a CPU with AVX support"
      - "This program can only be run on AMD64 processors with"
      - "instructions, but these aren't available on your machine"
    title: it uses instructions that this node's CPU does not have
    means: The program was compiled for a newer CPU, with AVX or x86-64-v2 for example. Virtual machines with a generic CPU model hide such features.
    next: Give the virtual machine the host's CPU model, move the pod to newer nodes, or use a build for older CPUs.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: bminor/glibc sysdeps/generic/siglist.h; golang/go src/runtime/sigtab_linux_generic.go; docker-library/mongo docker-entrypoint.sh
    hits:
      - "/start.sh: line 9:    14 Illegal instruction (core dumped) python main.py"
      - "Fatal glibc error: CPU does not support x86-64-v2"
      - "CPU ISA level is lower than required"
      - "WARNING: MongoDB 5.0+ requires a CPU with AVX support, and your current system does not appear to have that!"
      - "This program can only be run on AMD64 processors with v3 microarchitecture support."
      - "The TensorFlow library was compiled to use AVX instructions, but these aren't available on your machine."
    near_misses:
      - "This TensorFlow binary is optimized to use available CPU instructions in performance-critical operations."

  - id: segmentation-fault
    match:
      - "Segmentation fault (core dumped)"
      - "^Segmentation fault$"
      - "<_#> Segmentation fault"
      - "Fatal Python error: Segmentation fault"
      - "[BUG] Segmentation fault"
      - "signal: segmentation fault"
      - "^SIGSEGV: segmentation violation"
      - "SIGSEGV (0xb) at pc"
      - "exited on signal 11"
      - "terminated by signal 11"
      - "was sent SIGSEGV"
      - "uncaught target signal 11"
      - "caught signal (SIGSEGV)"
      - "got signal 11 ;"
      - "exit signal Segmentation fault"
      - "terminated with exit code 139"
    rank: general
    title: it crashed in native code with a segmentation fault (SIGSEGV)
    means: The process touched memory that is not its own. That is a bug in the program or a native library, or a library built for another C library than the image's.
    next: Go back to the last image that worked and compare its base image and native dependencies. If only one node shows it, suspect that node's kernel or memory.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: bminor/glibc sysdeps/generic/siglist.h; python/cpython Modules/faulthandler.c; golang/go src/runtime/signal_unix.go
    hits:
      - "Segmentation fault (core dumped)"
      - "Segmentation fault"
      - "/start.sh: line 9:    14 Segmentation fault python main.py"
      - "Fatal Python error: Segmentation fault"
      - "app.rb:12: [BUG] Segmentation fault at 0x0000000000000000"
      - "signal: segmentation fault"
      - "SIGSEGV: segmentation violation"
      - "#  SIGSEGV (0xb) at pc=0x00007f3a1c2d4e10, pid=1, tid=7"
      - "worker process 31 exited on signal 11 (core dumped)"
      - "server process (PID 412) was terminated by signal 11: Segmentation fault"
      - "Worker (pid:14) was sent SIGSEGV!"
      - "qemu: uncaught target signal 11 (Segmentation fault) - core dumped"
      - "[engine] caught signal (SIGSEGV)"
      - "mysqld got signal 11 ;"
      - "exit signal Segmentation fault (11)"
      - "terminated with exit code 139"
    near_misses:
      - "[signal SIGSEGV: segmentation violation code=0x1 addr=0x18 pc=0x12b94c7]"

  - id: native-abort
    match:
      - "double free or corruption"
      - "free(): invalid pointer"
      - "malloc(): corrupted top size"
      - "stack smashing detected"
      - "terminate called after throwing an instance of"
    unless:
      - "std::bad_alloc"
    rank: general
    title: it aborted itself in native code (SIGABRT)
    means: A C or C++ part of the program found its own state broken, through a failed assertion, an uncaught exception or a damaged heap.
    next: The line just before the abort names the check that failed. Compare the native libraries of this image with those of the last one that worked.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: bminor/glibc malloc/malloc.c; gcc-mirror/gcc libstdc++-v3/libsupc++/vterminate.cc
    hits:
      - "double free or corruption (out)"
      - "free(): invalid pointer"
      - "malloc(): corrupted top size"
      - "*** stack smashing detected ***: terminated"
      - "terminate called after throwing an instance of 'std::runtime_error'"
    near_misses:
      - "Transaction aborted by the client"

  - id: go-nil-pointer
    match:
      - "invalid memory address or nil pointer dereference"
    rank: general
    title: a bug in the program, which used a nil pointer
    means: The Go code used a value that was never set. At start-up, that often follows an ignored error or a missing optional setting.
    next: Read the first frame of the trace outside the Go runtime, and any error logged just before. Go back to the last version that worked, or supply the field that this code reads.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    origin: golang/go src/runtime/panic.go
    hits:
      - "panic: runtime error: invalid memory address or nil pointer dereference"
    near_misses:
      - "checked for a nil pointer before use"

  - id: go-concurrent-map
    match:
      - "fatal error: concurrent map"
    title: a bug in the program, in which two goroutines used one map at once
    means: Go ends the process when it sees such a race. It shows under load, and no setting of the pod causes it.
    next: Upgrade to a version that fixes it, or guard the map in the first frame of the trace with a mutex.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: golang/go src/runtime/map.go
    hits:
      - "fatal error: concurrent map read and map write"
    near_misses:
      - "using a concurrent map for sessions"

  - id: stack-overflow
    match:
      - "java.lang.StackOverflowError"
      - "maximum recursion depth exceeded"
      - "Maximum call stack size exceeded"
      - "fatal error: stack overflow"
      - "stack level too deep"
      - "has overflowed its stack"
    rank: general
    title: it recursed until its stack ran out
    means: A function calls itself without end, or follows data that is nested too deeply or in a circle.
    next: Find the frames that repeat in the trace, and the input or setting that refers to itself. A larger stack helps only if the depth is intended.
    origin: golang/go src/runtime/stack.go; python/cpython Python/ceval.c; v8/v8 src/common/message-template.h
    hits:
      - "java.lang.StackOverflowError"
      - "RecursionError: maximum recursion depth exceeded"
      - "RangeError: Maximum call stack size exceeded"
      - "fatal error: stack overflow"
      - "SystemStackError: stack level too deep"
      - "thread 'main' has overflowed its stack"
    near_misses:
      - "Thread stack size is 1024k"

  - id: jvm-heap-full
    match:
      - "OutOfMemoryError: Java heap space"
      - "OutOfMemoryError: GC overhead limit exceeded"
    title: the JVM's heap is full
    means: Java reached its own heap limit, which is not the container's. By default the heap gets only a quarter of the memory limit.
    next: "Set -XX:MaxRAMPercentage to about 75 or raise -Xmx, within the memory limit. If use grows without end, take a heap dump with -XX:+HeapDumpOnOutOfMemoryError."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: openjdk/jdk src/hotspot/share/memory/universe.cpp
    hits:
      - "java.lang.OutOfMemoryError: Java heap space"
      - "java.lang.OutOfMemoryError: GC overhead limit exceeded"
    near_misses:
      - "JVM arguments: -Xmx512m -XX:+HeapDumpOnOutOfMemoryError"

  - id: jvm-metaspace-full
    match:
      - "OutOfMemoryError: Metaspace"
      - "OutOfMemoryError: Compressed class space"
    title: the JVM has no room left for classes (metaspace)
    means: Loaded classes have reached MaxMetaspaceSize. A larger heap does not help.
    next: "Raise -XX:MaxMetaspaceSize and the memory limit with it. If it keeps growing, look for class loaders that are never released."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: openjdk/jdk src/hotspot/share/memory/universe.cpp
    hits:
      - "java.lang.OutOfMemoryError: Metaspace"
      - "java.lang.OutOfMemoryError: Compressed class space"
    near_misses:
      - "JVM arguments: -XX:MaxMetaspaceSize=256m"

  - id: jvm-direct-memory-full
    match:
      - "OutOfMemoryError: Direct buffer memory"
      - "Cannot reserve <_#> bytes of direct buffer memory"
      - "OutOfDirectMemoryError"
    title: the JVM has used up its direct buffer memory
    means: Buffers outside the heap, as Netty and Kafka clients use, have reached MaxDirectMemorySize.
    next: "Raise -XX:MaxDirectMemorySize and leave room for it in the memory limit, or find the buffers that are not released."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: openjdk/jdk src/java.base/share/classes/java/nio/Bits.java; netty/netty common/src/main/java/io/netty/util/internal/PlatformDependent.java
    hits:
      - "java.lang.OutOfMemoryError: Direct buffer memory"
      - "java.lang.OutOfMemoryError: Cannot reserve 4194304 bytes of direct buffer memory"
      - "io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16777216 byte(s) of direct memory"
    near_misses:
      - "JVM arguments: -XX:MaxDirectMemorySize=64m"

  - id: jvm-memory-settings
    match:
      - "Could not reserve enough space for"
      - "Initial heap size set to a larger value than the maximum heap size"
      - "Invalid maximum heap size"
      - "Invalid initial heap size"
      - "insufficient memory for the Java Runtime Environment to continue"
      - "fixed memory regions require"
    title: the JVM's memory settings do not fit the container
    means: The heap and other regions that are asked for are malformed, contradict each other, or add up to more than there is.
    next: "Check -Xms and -Xmx (Java writes 512m, not 512Mi) against the memory limit, or replace both with -XX:MaxRAMPercentage."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: openjdk/jdk src/hotspot/share/runtime/arguments.cpp; paketo-buildpacks/libjvm calc/calculator.go
    hits:
      - "Could not reserve enough space for 4194304KB object heap"
      - "Initial heap size set to a larger value than the maximum heap size"
      - "Invalid maximum heap size: -Xmx512Mi"
      - "Invalid initial heap size: -Xms512Mi"
      - "There is insufficient memory for the Java Runtime Environment to continue."
      - "unable to calculate memory configuration: fixed memory regions require 632170K which is greater than 512M available for allocation"
    near_misses:
      - "Calculated JVM Memory Configuration: -Xmx400M"

  - id: node-heap-full
    match:
      - "JavaScript heap out of memory"
      - "ERR_WORKER_OUT_OF_MEMORY"
    title: Node.js reached its own heap limit
    means: V8 ended the process at its heap limit. The kernel did not kill it, and the container's limit may be far higher.
    next: Set --max-old-space-size in NODE_OPTIONS to about three quarters of the memory limit. If use grows without end, take heap snapshots to find the leak.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: nodejs/node src/node_errors.cc
    hits:
      - "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"
      - "Error [ERR_WORKER_OUT_OF_MEMORY]: Worker terminated due to reaching memory limit"
    near_misses:
      - "JavaScript heap used: 112 MB"

  - id: dotnet-out-of-memory
    match:
      - "System.OutOfMemoryException"
    title: ".NET ran out of memory"
    means: In a container the managed heap may use 75% of the memory limit, and the runtime throws before the kernel steps in.
    next: Raise the memory limit or DOTNET_GCHeapHardLimitPercent. If use grows without end, take a dump with dotnet-gcdump.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    alone: always
    origin: ".NET, Runtime configuration options for garbage collection"
    hits:
      - "Exception of type 'System.OutOfMemoryException' was thrown."
    near_misses:
      - "GC heap hard limit is 402653184 bytes"

  - id: php-memory-limit
    match:
      - "Allowed memory size of <bytes#> bytes exhausted"
    title: PHP reached its memory_limit[ of {bytes} bytes]
    means: One request needed more than PHP allows. The container's limit plays no part.
    next: Raise memory_limit in php.ini, keeping it times the number of workers below the container's limit, or make the request load less at once.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    origin: php/php-src Zend/zend_alloc.c
    hits:
      - "PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes)"
    near_misses:
      - "memory_limit = 128M"

  - id: allocation-failed
    match:
      - "fatal error: runtime: out of memory"
      - "fatal error: out of memory"
      - "^MemoryError$"
      - "_ArrayMemoryError: Unable to allocate"
      - "MemoryError: Unable to allocate"
      - "Cannot allocate memory"
      - "std::bad_alloc"
      - "memory allocation of <_#> bytes failed"
      - "failed to allocate memory (NoMemoryError)"
    unless:
      - "/sys/fs/cgroup<_*>"
    rank: general
    title: the kernel refused it more memory
    means: One allocation failed, which is not the same as being killed at the memory limit. It asked for a huge block at once, or the node or an address-space limit has no more to give.
    next: Check the size that it asked for and the input that led to it, then the container's memory limit and the node's free memory.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    origin: golang/go src/runtime/mem_linux.go; bminor/glibc sysdeps/gnu/errlist.h; rust-lang/rust library/std/src/alloc.rs
    hits:
      - "fatal error: runtime: out of memory"
      - "fatal error: out of memory"
      - "MemoryError"
      - "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array"
      - "MemoryError: Unable to allocate 74.5 GiB for an array"
      - "OSError: [Errno 12] Cannot allocate memory"
      - "terminate called after throwing an instance of 'std::bad_alloc'"
      - "memory allocation of 8589934592 bytes failed"
      - "failed to allocate memory (NoMemoryError)"
    near_misses:
      - "memory allocation of 4096 bytes succeeded"

  - id: gpu-memory-full
    match:
      - "CUDA out of memory"
      - "CUDA error: out of memory"
      - "OOM when allocating tensor"
    title: the GPU's memory is full
    means: The model and its batch do not fit on the card, or another process shares it. The pod's memory limit plays no part.
    next: Lower the batch size, context length or precision, and check with nvidia-smi what else uses the card.
    origin: pytorch/pytorch c10/cuda/CUDACachingAllocator.cpp
    hits:
      - "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."
      - "RuntimeError: CUDA error: out of memory"
      - "OOM when allocating tensor with shape[64,512,512] and type float"
    near_misses:
      - "CUDA memory in use: 2.00 GiB"

  - id: not-in-a-cluster
    match:
      - "unable to load in-cluster configuration"
      - "open /var/run/secrets/kubernetes.io/serviceaccount/<_>: no such file or directory"
      - "no such file or directory, open '/var/run/secrets/kubernetes.io/serviceaccount/<_>'"
      - "Service host/port is not set"
      - "Service token file does not exist"
    unless:
      - "falling back"
      - "fall back"
    title: it finds no in-cluster credentials for the Kubernetes API
    means: The service account's token is not mounted, or the program runs outside a pod, where the KUBERNETES_SERVICE variables are not set.
    next: In a pod, set automountServiceAccountToken to true on the pod or its service account. Elsewhere, give the program a kubeconfig.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=account:.spec.serviceAccountName,automount:.spec.automountServiceAccountToken",
      ]
    alone: always
    origin: kubernetes/client-go rest/config.go; kubernetes-client/python kubernetes/base/config/incluster_config.py
    hits:
      - "unable to load in-cluster configuration, KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT must be defined"
      - "open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file or directory"
      - "Error: ENOENT: no such file or directory, open '/var/run/secrets/kubernetes.io/serviceaccount/ca.crt'"
      - "kubernetes.config.config_exception.ConfigException: Service host/port is not set."
      - "kubernetes.config.config_exception.ConfigException: Service token file does not exist."
    near_misses:
      - "Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.  This might not work."

  - id: worker-timeout
    match:
      - "WORKER TIMEOUT (pid"
      - "HARAKIRI ON WORKER"
      - "Terminating timed out worker"
    title: a web worker was silent for too long and was killed
    means: A request, or loading the application, took longer than the server's worker timeout, 30 seconds by default in Gunicorn. A low CPU limit makes both slower.
    next: Find the slow request or start-up step, and check CPU throttling. Raise --timeout (harakiri in uWSGI) if the work really takes that long.
    origin: benoitc/gunicorn gunicorn/arbiter.py; unbit/uwsgi core/master_utils.c; puma/puma lib/puma/cluster.rb
    hits:
      - "[CRITICAL] WORKER TIMEOUT (pid:14)"
      - "*** HARAKIRI ON WORKER 2 (pid: 14, try: 1) ***"
      - "! Terminating timed out worker (worker failed to check in within 60 seconds): 14"
    near_misses:
      - "worker timeout: 30"

  - id: worker-killed
    match:
      - "was sent SIGKILL! Perhaps out of memory"
      - "was terminated due to signal 9"
      - "Worker exited prematurely: signal 9"
      - "was terminated by signal 9"
      - "exited on signal 9"
    rank: general
    title: one of its child processes was killed with SIGKILL, probably for memory
    means: At the memory limit the kernel may kill only the largest process, so the container lives on and never shows OOMKilled.
    next: Compare the memory limit with the number of workers times the size of each, and confirm the kill in the node's kernel log.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=container:.spec.containers[*].name,limit:.spec.containers[*].resources.limits.memory",
      ]
    origin: benoitc/gunicorn gunicorn/arbiter.py; celery/billiard billiard/pool.py; postgres/postgres src/backend/postmaster/postmaster.c
    hits:
      - "Worker (pid:14) was sent SIGKILL! Perhaps out of memory?"
      - "Worker with pid 14 was terminated due to signal 9"
      - "WorkerLostError: Worker exited prematurely: signal 9 (SIGKILL)"
      - "server process (PID 412) was terminated by signal 9: Killed"
      - "worker process 31 exited on signal 9"
    near_misses:
      - "Worker (pid:14) was sent SIGTERM!"

  - id: worker-failed-to-boot
    match:
      - "Worker failed to boot"
      - "App failed to load"
      - "no app loaded. GAME OVER"
      - "no python application found, check your startup logs"
    rank: vague
    title: the web server's workers cannot load the application
    means: The server itself starts, and importing the application fails. The real error is in the trace before this line.
    next: Check the module and attribute in the server's arguments against the working directory. Start Gunicorn with --preload to see the error itself.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    origin: benoitc/gunicorn gunicorn/arbiter.py; unbit/uwsgi core/uwsgi.c
    hits:
      - "gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>"
      - "Reason: App failed to load."
      - "*** no app loaded. GAME OVER ***"
      - "no python application found, check your startup logs for errors"
    near_misses:
      - "Booting worker with pid: 14"

  - id: php-fpm-workers-busy
    match:
      - "server reached pm.max_children setting"
    title: PHP-FPM has no free worker
    means: All children are busy, so requests and probes queue. Slow requests hold them, or there are too few.
    next: Raise pm.max_children as far as the memory limit allows or add replicas, and turn on the slow log to find what holds them.
    origin: php/php-src sapi/fpm/fpm/fpm_process_ctl.c
    hits:
      - "WARNING: [pool www] server reached pm.max_children setting (5), consider raising it"
    near_misses:
      - "pm.max_children = 5"

  - id: nginx-upstream-not-found
    match:
      - 'host not found in upstream "<host>"'
    title: nginx cannot resolve its upstream {host}
    means: nginx looks up upstream names once, at start, and exits if one has no address. A name from Docker Compose only works if a Service has the same name.
    next: Create the Service for {host} first, or correct the name, with its namespace if that differs.
    command: [kubectl, get, services, -n, "{namespace}"]
    alone: always
    origin: nginx/nginx src/http/ngx_http_upstream_round_robin.c
    hits:
      - 'nginx: [emerg] host not found in upstream "ledger:8080" in /etc/nginx/conf.d/default.conf:12'
    near_misses:
      - 'upstream "ledger" has 3 servers'

  - id: nginx-config-invalid
    match:
      - 'unknown directive "<_*>" in <place>'
      - "directive is not allowed here in <place>"
      - 'invalid number of arguments in "<_>" directive in <place>'
      - 'is not terminated by ";" in <place>'
      - "[emerg] <_*>unexpected end of file, expecting <_*> in <place>"
      - '[emerg] unexpected "<_>" in <place>'
      - "section in configuration$"
      - '[emerg] unknown "<_>" variable'
      - "directive is duplicate in <place>"
      - "directive Rule id: <_#> is duplicated"
    title: nginx rejects its configuration[ at {place}]
    means: A directive is misspelt, unfinished, given twice or in the wrong block. A file for conf.d holds only server blocks, while nginx.conf needs events and http around them.
    next: Check the line[ at {place}] in the ConfigMap, and that the file is mounted where its kind belongs. envsubst without a list of names also removes nginx's own variables.
    command: [kubectl, get, configmaps, -n, "{namespace}"]
    alone: always
    origin: nginx/nginx src/core/ngx_conf_file.c
    hits:
      - 'nginx: [emerg] unknown directive "proxy_pas" in /etc/nginx/conf.d/default.conf:12'
      - 'nginx: [emerg] "server" directive is not allowed here in /etc/nginx/nginx.conf:1'
      - 'nginx: [emerg] invalid number of arguments in "proxy_set_header" directive in /etc/nginx/nginx.conf:9'
      - 'nginx: [emerg] directive "root" is not terminated by ";" in /etc/nginx/nginx.conf:9'
      - 'nginx: [emerg] unexpected end of file, expecting "}" in /etc/nginx/nginx.conf:40'
      - 'nginx: [emerg] unexpected "}" in /etc/nginx/nginx.conf:14'
      - 'nginx: [emerg] no "events" section in configuration'
      - 'nginx: [emerg] unknown "backend_url" variable'
      - 'nginx: [emerg] "proxy_read_timeout" directive is duplicate in /etc/nginx/nginx.conf:9'
      - 'nginx: [emerg] "modsecurity_rules_file" directive Rule id: 900100 is duplicated'
    near_misses:
      - "nginx: configuration file /etc/nginx/nginx.conf test is successful"

  - id: host-header-rejected
    match:
      - "Invalid HTTP_HOST header: '<host>'"
      - "HostAuthorization::DefaultResponseApp] Blocked host<_*>: <host>"
      - "You must set settings.ALLOWED_HOSTS"
    title: the application rejects the host name[ {host}] in requests
    means: It only answers to listed host names, and probes and load balancers call it by the pod's address.
    next: Give the probe an allowed Host under httpHeaders, or add the name or the pod's address to ALLOWED_HOSTS (config.hosts in Rails).
    origin: django/django django/http/request.py; rails/rails actionpack/lib/action_dispatch/middleware/host_authorization.rb
    hits:
      - "Invalid HTTP_HOST header: '10.4.1.7:8000'. You may need to add '10.4.1.7' to ALLOWED_HOSTS."
      - "[ActionDispatch::HostAuthorization::DefaultResponseApp] Blocked hosts: 10.4.1.7:3000"
      - "CommandError: You must set settings.ALLOWED_HOSTS if DEBUG is False."
    near_misses:
      - "ALLOWED_HOSTS = ['shop.example.org']"

  - id: stale-pid-file
    match:
      - "A server is already running<_*> Check"
      - "Already running on PID"
      - "Pidfile (<_>) already exists"
    title: it finds a PID file from its last run and will not start
    means: The file is on a volume or in the image and outlived the process. In a container the same PID comes round again, so it looks alive.
    next: Remove the PID file in the entrypoint before the server starts, or keep it off volumes.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    alone: always
    origin: rack/rackup lib/rackup/server.rb; benoitc/gunicorn gunicorn/pidfile.py; celery/celery celery/platforms.py
    hits:
      - "A server is already running. Check /app/tmp/pids/server.pid."
      - "Error: Already running on PID 1 (or pid file '/run/web.pid' is stale)"
      - "ERROR: Pidfile (celerybeat.pid) already exists."
    near_misses:
      - "Wrote PID file /run/web.pid"

  - id: dotnet-https-certificate-missing
    match:
      - "Unable to configure HTTPS endpoint. No server certificate was specified"
    title: Kestrel is told to serve HTTPS and has no certificate
    means: The development certificate exists only on a developer's machine.
    next: Set ASPNETCORE_URLS to an http address and end TLS at the ingress, or mount a certificate and set Kestrel__Certificates__Default__Path.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=variables:.spec.containers[*].env[*].name,from:.spec.containers[*].envFrom",
      ]
    alone: always
    origin: dotnet/aspnetcore src/Servers/Kestrel/Core/src/CoreStrings.resx
    hits:
      - "System.InvalidOperationException: Unable to configure HTTPS endpoint. No server certificate was specified"
    near_misses:
      - "Now listening on: https://[::]:8443"

  - id: dotnet-application-missing
    match:
      - "The application '<_>.dll' does not exist"
      - "Did you mean to run dotnet SDK commands"
      - "Could not execute because the specified command or file was not found"
    title: dotnet cannot find the application that it is told to run
    means: The DLL is not at that path, so dotnet takes its name for an SDK command. No SDK is needed.
    next: Check the DLL's name, with its exact case, against the working directory, and that no volume is mounted over it.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    alone: always
    origin: dotnet/runtime src/native/corehost/fxr/fx_muxer.cpp
    hits:
      - "The application 'Shop.Api.dll' does not exist."
      - "Did you mean to run dotnet SDK commands?"
      - "Could not execute because the specified command or file was not found."
    near_misses:
      - "Application started. Press Ctrl+C to shut down."

  - id: npm-script-missing
    match:
      - 'Missing script: "<script>"'
      - "npm ERR! missing script: <script>"
    title: package.json has no script {script}
    means: The container runs a script that this package.json does not define, or runs it in another package's directory.
    next: Compare the container's command and workingDir with the scripts in the image's package.json.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=command:.spec.containers[*].command,args:.spec.containers[*].args",
      ]
    alone: always
    origin: npm/cli lib/commands/run-script.js
    hits:
      - 'npm error Missing script: "start"'
      - "npm ERR! missing script: start"
    near_misses:
      - "npm info run shop@1.0.0 start"

  - id: build-output-missing
    match:
      - "Could not find a production build in the"
      - "is not present in the asset pipeline"
    title: the image holds no production build of the application
    means: The build step was not run, its output was not copied into the last stage, or a volume hides it.
    next: "Run the build (next build, rails assets:precompile) in the image, and check that no mountPath covers its output."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=mounts:.spec.containers[*].volumeMounts[*].mountPath",
      ]
    alone: always
    origin: vercel/next.js packages/next/src/server/next-server.ts; rails/sprockets-rails lib/sprockets/rails/helper.rb
    hits:
      - "Error: Could not find a production build in the '.next' directory."
      - 'The asset "application.css" is not present in the asset pipeline.'
    near_misses:
      - "Creating an optimized production build"

  - id: url-setting-malformed
    match:
      - 'unsupported protocol scheme "'
      - "first path segment in URL cannot contain colon"
      - "net/url: invalid userinfo"
      - "MissingSchema: Invalid URL"
      - "No connection adapters were found for"
      - "Could not parse SQLAlchemy URL"
      - "MongoParseError: Invalid"
      - "parameter to `openUri()` must be a string"
      - "MalformedURLException: no protocol"
      - "Format of the initialization string does not conform to specification"
      - "missing port in address"
      - "too many colons in address"
      - 'invalid port "<_>" after host'
      - "invalid URL escape"
      - "missing protocol scheme"
      - "http: no Host in request URL"
      - "ERR_INVALID_URL"
      - "TypeError: Invalid URL"
      - "URISyntaxException"
      - "UriFormatException"
      - "URI::InvalidURIError"
      - "Port could not be cast to integer value"
      - "Redis URL must specify one of the following schemes"
      - "Request URL is missing an 'http://' or 'https://' protocol"
      - "Username and password must be escaped according to RFC 3986"
      - "Endpoint url cannot have fully qualified paths"
    rank: general
    title: an address in its settings is empty or not a URL
    means: The variable that should hold the address is unset, lacks its scheme, or has a password with characters that break the URL.
    next: "Check that the variable is set and starts with its scheme (http://, postgresql://, mongodb://), and percent-encode any password in it."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=variables:.spec.containers[*].env[*].name,from:.spec.containers[*].envFrom",
      ]
    origin: golang/go src/net/http/transport.go; golang/go src/net/url/url.go; psf/requests src/requests/models.py; sqlalchemy/sqlalchemy lib/sqlalchemy/engine/url.py
    hits:
      - 'Get "/v1/prices": unsupported protocol scheme ""'
      - 'parse "10.96.3.3:8080": first path segment in URL cannot contain colon'
      - 'parse "postgres://shop:***@orders-db": net/url: invalid userinfo'
      - "requests.exceptions.MissingSchema: Invalid URL 'None/v1/prices': No scheme supplied."
      - "requests.exceptions.InvalidSchema: No connection adapters were found for 'ledger:8080/v1'"
      - "sqlalchemy.exc.ArgumentError: Could not parse SQLAlchemy URL from string ''"
      - 'MongoParseError: Invalid scheme, expected connection string to start with "mongodb://"'
      - 'The `uri` parameter to `openUri()` must be a string, got "undefined".'
      - "java.net.MalformedURLException: no protocol: /v1/prices"
      - "System.ArgumentException: Format of the initialization string does not conform to specification starting at index 0."
      - "dial tcp: address orders: missing port in address"
      - "dial tcp: address http://orders:80: too many colons in address"
      - 'invalid port ":http" after host'
      - 'parse "postgres://a:b%zz@db": invalid URL escape "%zz"'
      - 'parse "://orders": missing protocol scheme'
      - "http: no Host in request URL"
      - "TypeError [ERR_INVALID_URL]"
      - "TypeError: Invalid URL"
      - "java.net.URISyntaxException: Illegal character in authority"
      - "System.UriFormatException"
      - "URI::InvalidURIError"
      - "Port could not be cast to integer value as 'x'"
      - "Redis URL must specify one of the following schemes"
      - "Request URL is missing an 'http://' or 'https://' protocol"
      - "Username and password must be escaped according to RFC 3986"
      - "Endpoint url cannot have fully qualified paths"
    near_misses:
      - 'Using protocol scheme "https"'

  - id: value-ends-in-newline
    match:
      - "net/http: invalid header field value"
      - "invalid control character in URL"
      - "Invalid character in header content"
      - "ValueError: Invalid header value"
      - "New-line characters are not allowed in header values"
    rank: general
    title: a token or address that it sends holds a line break or other stray character
    means: A value from a Secret usually ends in a newline because it was encoded with echo, or read from a file that ends in one.
    next: Create the Secret again with --from-literal or stringData, or encode the value with printf instead of echo, then restart the pod.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: golang/go src/net/http/transport.go; golang/go src/net/url/url.go; nodejs/node lib/internal/errors.js; python/cpython Lib/http/client.py
    hits:
      - 'net/http: invalid header field value for "Authorization"'
      - "net/url: invalid control character in URL"
      - 'TypeError [ERR_INVALID_CHAR]: Invalid character in header content ["Authorization"]'
      - 'ValueError: Invalid header value b''Bearer ***\n'''
      - "New-line characters are not allowed in header values."
    near_misses:
      - 'Set header field value for "Accept"'

  - id: time-zone-data-missing
    match:
      - "unknown time zone <zone>"
      - "No time zone found with key <zone>"
      - "TimeZoneNotFoundException"
    title: the image has no data for the time zone[ {zone}]
    means: Slim, Alpine and scratch images leave out the time zone database.
    next: Install tzdata in the image (in Go, import time/tzdata), and check the spelling of the zone.
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    origin: golang/go src/time/zoneinfo_read.go; python/cpython Lib/zoneinfo/_common.py
    hits:
      - "panic: unknown time zone Europe/Oslo"
      - "ZoneInfoNotFoundError: 'No time zone found with key Europe/Oslo'"
      - "System.TimeZoneNotFoundException: The time zone ID 'Europe/Oslo' was not found on the local computer."
    near_misses:
      - "Using time zone Europe/Oslo"

  - id: jvm-cannot-read-cgroup
    match:
      - 'CgroupInfo.getMountPoint()" because "anyController" is null'
    title: this JVM is too old for the node's cgroup layout
    means: The JVM fails while it reads the container's limits. It starts to happen when nodes move to cgroup v2 or a newer kernel.
    next: "Rebuild the image on the latest patch release of its Java version. -XX:-UseContainerSupport with an explicit -Xmx works around it."
    command:
      [
        kubectl,
        get,
        pod,
        "{pod}",
        -n,
        "{namespace}",
        -o,
        "custom-columns=image:.spec.containers[*].image,node:.spec.nodeName",
      ]
    alone: always
    origin: openjdk/jdk src/java.base/linux/classes/jdk/internal/platform/cgroupv2/CgroupV2Subsystem.java
    hits:
      - 'java.lang.NullPointerException: Cannot invoke "jdk.internal.platform.CgroupInfo.getMountPoint()" because "anyController" is null'
    near_misses:
      - "Detected cgroups v2 unified hierarchy"

  - id: gpu-driver-unusable
    match:
      - "Found no NVIDIA driver on your system"
      - "The NVIDIA driver on your system is too old"
      - "CUDA driver version is insufficient for CUDA runtime version"
      - "No CUDA GPUs are available"
    unless:
      - "UserWarning"
    title: it finds no GPU driver that it can use
    means: The container was given no GPU, or the node's driver is older than the image's CUDA needs or was upgraded without a reboot.
    next: Check that the container has a limit for nvidia.com/gpu and the right runtimeClassName, and compare nvidia-smi on the node with the image's CUDA version.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: pytorch/pytorch c10/cuda/CUDAFunctions.cpp; NVIDIA CUDA Runtime API, Error Handling
    hits:
      - "RuntimeError: Found no NVIDIA driver on your system."
      - "RuntimeError: The NVIDIA driver on your system is too old (found version 11040)."
      - "CUDA driver version is insufficient for CUDA runtime version"
      - "RuntimeError: No CUDA GPUs are available"
    near_misses:
      - "UserWarning: CUDA initialization: Found no NVIDIA driver on your system."

  - id: json-expected-got-page
    match:
      - "invalid character '<<' looking for beginning of value"
      - "Unexpected token << in JSON at position"
      - "Unexpected token '<<', <_*> is not valid JSON"
      - "Unexpected character ('<<' (code 60))"
      - "'<<' is an invalid start of a value"
      - "Unexpected character encountered while parsing value: <<"
    rank: general
    title: it expected JSON and got an HTML page
    means: "Something other than the API answered: a proxy's error page, a login page, or a web front end at the wrong path."
    next: Request the same URL from the pod with curl and read the page. Then fix the base URL or its path, or add the host to NO_PROXY.
    origin: golang/go src/encoding/json/scanner.go; nodejs/node deps/v8/src/common/message-template.h
    hits:
      - "invalid character '<' looking for beginning of value"
      - "SyntaxError: Unexpected token < in JSON at position 0"
      - 'SyntaxError: Unexpected token ''<'', "x"... is not valid JSON'
      - "JsonParseException: Unexpected character ('<' (code 60))"
      - "JsonException: '<' is an invalid start of a value"
      - "Unexpected character encountered while parsing value: <"
    near_misses:
      - "invalid character 'x' looking for beginning of value"

  - id: json-invalid
    match:
      - "invalid character '<_>' looking for beginning of"
      - "invalid character '<_>' after top-level value"
      - "invalid character '<_>' after object key"
      - "unexpected end of JSON input"
      - "JSONDecodeError:"
      - "Unexpected token <_> in JSON at position"
      - "is not valid JSON"
      - "JsonParseException"
      - "JsonReaderException"
      - "JSON::ParserError"
    rank: vague
    title: what it read as JSON is empty or is something else
    means: A file, variable or answer is empty, cut short or plain text. A state file is often left empty by a full disk or a hard stop, and a Secret is often base64-encoded twice.
    next: Find which file or URL it was reading, and look at the first bytes. Fix the value, or move a damaged state file away so that it is made anew.
    command: [kubectl, logs, "{pod}", -n, "{namespace}", -c, "{container}", --previous]
    origin: golang/go src/encoding/json/scanner.go; python/cpython Lib/json/decoder.py
    hits:
      - "invalid character 'x' looking for beginning of value"
      - "invalid character 'x' after top-level value"
      - "invalid character 'x' after object key"
      - "unexpected end of JSON input"
      - "json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)"
      - "SyntaxError: Unexpected token u in JSON at position 0"
      - 'SyntaxError: "undefined" is not valid JSON'
      - "com.fasterxml.jackson.core.JsonParseException"
      - "Newtonsoft.Json.JsonReaderException"
      - "JSON::ParserError"
    near_misses:
      - "the file holds valid JSON"

  - id: value-has-wrong-shape
    match:
      - "cannot unmarshal <got> into Go struct field <field> of type"
      - "cannot unmarshal <got> into Go value of type"
      - "cannot unmarshal !!<got>"
      - "'<field>' expected type '<_>', got unconvertible type '<got>'"
      - "'<field>' expected a map, got '<got>'"
      - "Cannot deserialize <_> of type"
      - 'Unrecognized field "<field>"<_*>, not marked as ignorable'
    rank: general
    title: "a field[ ({field})] has another type than the program expects[: it got {got}]"
    means: A value is quoted, unquoted or nested differently from what this version reads. For an object in the cluster, one bad object can stop a controller from listing all of them.
    next: Correct the field[ {field}] in the settings or the object. If nothing was edited, bring the program and what it reads (its CRDs, chart or server) to matching versions.
    origin: golang/go src/encoding/json/decode.go; go-yaml/yaml decode.go; mitchellh/mapstructure mapstructure.go
    hits:
      - "cannot unmarshal string into Go struct field Spec.replicas of type int32"
      - "cannot unmarshal array into Go value of type map[string]string"
      - "cannot unmarshal !!str `x` into []string"
      - "'port' expected type 'int', got unconvertible type 'string'"
      - "'store' expected a map, got 'string'"
      - "Cannot deserialize value of type `int` from String"
      - 'Unrecognized field "region" (class Store), not marked as ignorable'
    near_misses:
      - "unmarshalled 3 objects into Go values"

  - id: base64-invalid
    match:
      - "illegal base64 data at input byte"
      - "Incorrect padding"
      - "Invalid base64-encoded string"
      - "Illegal base64 character"
      - "The input is not a valid Base-64 string"
    rank: general
    title: a value that should be base64 is not
    means: Kubernetes decodes a Secret's data once. A value was given plain where base64 is wanted, or has a line break, quotes or a placeholder in it.
    next: Encode it with base64 -w0, or put plain text under the Secret's stringData. If the program decodes it too, it must still be base64 inside the container.
    origin: golang/go src/encoding/base64/base64.go; python/cpython Modules/binascii.c
    hits:
      - "illegal base64 data at input byte 4"
      - "binascii.Error: Incorrect padding"
      - "Invalid base64-encoded string"
      - "java.lang.IllegalArgumentException: Illegal base64 character 2d"
      - "The input is not a valid Base-64 string"
    near_misses:
      - "decoded base64 data"

  - id: config-not-loaded
    match:
      - "failed to load config"
      - "failed to load configuration"
      - "error loading config"
      - "error loading configuration"
      - "failed to parse config"
      - "failed parsing config"
      - "error parsing config"
      - "error validating config"
      - "failed to read config"
      - "unable to load config"
      - "Could not open configuration file"
      - 'config error file="<_>"'
      - "config validation of [<_>]"
    unless:
      - "using default"
      - "using defaults"
      - "falling back"
      - "kubeconfig"
      - "kubelet"
      - "cni"
      - "rest config"
      - "in-cluster"
    rank: vague
    title: it cannot load its settings file
    means: The file is absent, or holds something that this version rejects. The words after the message say which.
    next: Compare the rendered ConfigMap or Secret with the format of this image's version, and its key and mountPath with the path in the container's args.
    command: [kubectl, get, configmaps, -n, "{namespace}"]
    origin: prometheus/prometheus cmd/prometheus/main.go; fluent/fluentd lib/fluent/supervisor.rb; many other programs
    hits:
      - "failed to load config: bad value"
      - "failed to load configuration: bad value"
      - "error loading config: bad value"
      - "error loading configuration: bad value"
      - "failed to parse config: bad value"
      - "failed parsing config: bad value"
      - "error parsing config: bad value"
      - "error validating config: bad value"
      - "failed to read config: bad value"
      - "unable to load config: bad value"
      - "Could not open configuration file"
      - 'config error file="/etc/agent.conf"'
      - "config validation of [server]: bad value"
    near_misses:
      - "Completed loading of configuration file"

  - id: encryption-key-differs
    match:
      - "cryptography.fernet.InvalidToken"
      - "cipher: message authentication failed"
      - "ActiveSupport::MessageEncryptor::InvalidMessage"
      - "OpenSSL::Cipher::CipherError"
      - "AEADBadTagException"
      - "BadPaddingException"
      - "Invalid decryption key"
      - "Mismatching encryption keys"
      - "Unsupported state or unable to authenticate data"
    rank: general
    title: stored data was encrypted with another key than the one it has now
    means: The key changed while the database or volume stayed. Charts that generate a random key make a new one at a reinstall, or at each sync under Argo CD.
    next: Put the former key back in the Secret, and set it explicitly so that all replicas and upgrades use it. Without that key, the encrypted values must be entered again.
    command: [kubectl, get, secrets, -n, "{namespace}"]
    origin: pyca/cryptography src/cryptography/fernet.py; golang/go src/crypto/cipher/gcm.go; rails/rails activesupport/lib/active_support/message_encryptor.rb
    hits:
      - "cryptography.fernet.InvalidToken"
      - "cipher: message authentication failed"
      - "ActiveSupport::MessageEncryptor::InvalidMessage"
      - "OpenSSL::Cipher::CipherError"
      - "javax.crypto.AEADBadTagException"
      - "javax.crypto.BadPaddingException"
      - "ValueError: Invalid decryption key"
      - "Mismatching encryption keys"
      - "Unsupported state or unable to authenticate data"
    near_misses:
      - "Loaded the encryption key"

  - id: key-has-wrong-length
    match:
      - "crypto/aes: invalid key size"
      - "Fernet key must be 32 url-safe base64-encoded bytes"
      - "cookie_secret must be 16, 24, or 32 bytes"
      - "Invalid AES key length"
      - "WeakKeyException"
      - "Unsupported cipher or incorrect key length"
    rank: general
    title: an encryption key has the wrong length
    means: The key is a placeholder, has a line break at its end, or is base64-encoded once too often or too seldom.
    next: Make a key of the length that the program asks for, and store it under the Secret's stringData with no line break.
    origin: golang/go src/crypto/aes/cipher.go; pyca/cryptography src/cryptography/fernet.py; oauth2-proxy/oauth2-proxy pkg/validation/cookie.go
    hits:
      - "crypto/aes: invalid key size 10"
      - "Fernet key must be 32 url-safe base64-encoded bytes"
      - "cookie_secret must be 16, 24, or 32 bytes"
      - "Invalid AES key length"
      - "io.jsonwebtoken.security.WeakKeyException"
      - "Unsupported cipher or incorrect key length"
    near_misses:
      - "Generated a key of 32 bytes"

  - id: token-signature-rejected
    match:
      - "Signature verification failed"
      - "JsonWebTokenError: invalid signature"
      - "JWT signature does not match locally computed signature"
      - "token signature is invalid"
      - "Signature validation failed"
    unless:
      - "image"
      - "package"
      - "repomd.xml"
      - "GPG"
    rank: general
    title: a signature does not fit the key that it is checked with
    means: For a login or API token, the signer and the checker have different keys. A generated secret changed at an upgrade, and only some pods were restarted.
    next: Give all components one fixed signing secret, and restart them together.
    origin: jpadilla/pyjwt jwt/api_jws.py; auth0/node-jsonwebtoken verify.js; golang-jwt/jwt errors.go
    hits:
      - "Invalid auth token: Signature verification failed"
      - "JsonWebTokenError: invalid signature"
      - "JWT signature does not match locally computed signature"
      - "token signature is invalid"
      - "IDX10503: Signature validation failed"
    near_misses:
      - "Signature verification succeeded"

  - id: oidc-issuer-differs
    match:
      - "issuer did not match the issuer returned by provider"
      - "id token issued by a different provider"
      - "Issuer validation failed"
      - "The iss claim is not valid"
    title: the identity provider calls itself by another URL than the one configured
    means: The issuer must be the same letter for letter. It differs when the provider is reached by its Service name but announces its public one, or by a final slash.
    next: Set the issuer URL to the "issuer" in the provider's /.well-known/openid-configuration, or fix the provider's own host name setting.
    origin: coreos/go-oidc oidc/oidc.go; coreos/go-oidc oidc/verify.go
    hits:
      - "issuer did not match the issuer returned by provider"
      - "id token issued by a different provider"
      - "IDX10205: Issuer validation failed"
      - "The iss claim is not valid"
    near_misses:
      - "Performing OIDC Discovery"

  - id: oauth-client-refused
    match:
      - 'oauth2: "invalid_client"'
      - 'oauth2: "unauthorized_client"'
      - '"error":"invalid_client"'
      - "invalid_client_credentials"
      - "Invalid client or Invalid client credentials"
      - "redirect_uri_mismatch"
    rank: general
    title: the identity provider refuses the client's ID or secret
    means: The secret was renewed or has a line break at its end, or the client is registered in another realm or tenant.
    next: Copy the client's ID and secret from the provider into the Secret again, and restart the pod.
    origin: RFC 6749, Error Response; golang/oauth2 token.go
    hits:
      - 'oauth2: "invalid_client"'
      - 'oauth2: "unauthorized_client"'
      - '"error":"invalid_client"'
      - "invalid_client_credentials"
      - "Invalid client or Invalid client credentials"
      - "redirect_uri_mismatch"
    near_misses:
      - "client authenticated"

  - id: needs-a-terminal
    match:
      - "EOFError: EOF when reading a line"
      - "the input device is not a TTY"
      - "terminal prompts disabled"
      - "a terminal is required to read the password"
      - "cannot open /dev/tty"
    rank: general
    title: it asks a question, and a container has nobody to answer
    means: The program prompts for something that it was not given, such as a password or a confirmation.
    next: Pass the answer as a flag or variable, or use the program's non-interactive option.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: python/cpython Python/bltinmodule.c; git/git prompt.c
    hits:
      - "EOFError: EOF when reading a line"
      - "the input device is not a TTY"
      - "could not read Username: terminal prompts disabled"
      - "a terminal is required to read the password"
      - "cannot open /dev/tty: No such device or address"
    near_misses:
      - "Unable to use a TTY - input is not a terminal or the right kind of file"

  - id: refuses-to-run-as-root
    match:
      - "can not run <_> as root"
      - "execution of the PostgreSQL server is not permitted"
      - "initdb: <_*>cannot be run as root"
      - "Running as root without --no-sandbox is not supported"
      - "Running as root is not recommended. Use --allow-root"
      - "should not be run as root"
    title: the program refuses to run as root
    means: runAsUser is 0, or the container's command replaced the entry script that would have switched users.
    next: Set runAsUser to the image's own user, and fsGroup for its volumes. To pass options, use args and leave command unset.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: postgres/postgres src/backend/main/main.c; Elasticsearch, Bootstrap Checks
    hits:
      - "can not run elasticsearch as root"
      - "execution of the PostgreSQL server is not permitted"
      - "initdb: error: cannot be run as root"
      - "Running as root without --no-sandbox is not supported"
      - "Running as root is not recommended. Use --allow-root"
      - "Kibana should not be run as root"
    near_misses:
      - "Running as user 1000"

  - id: app-object-not-found
    match:
      - "Failed to find attribute '<object>' in '<module>'"
      - 'Attribute "<object>" not found in module "<module>"'
      - "Failed to find application object '<object>' in '<module>'"
      - "Could not locate a Flask application"
      - "Could not import '<module>'.$"
    title: the Python server cannot find the application object[ in {module}]
    means: The module:name in the command does not fit the code, or the working directory is not the project's.
    next: Correct module:name in the container's command or args, and check workingDir and that no volume hides the code.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: benoitc/gunicorn gunicorn/util.py; encode/uvicorn uvicorn/importer.py
    hits:
      - "Failed to find attribute 'app' in 'main'"
      - 'Attribute "app" not found in module "main"'
      - "Failed to find application object 'app' in 'main'"
      - "Could not locate a Flask application"
      - "Error: Could not import 'main'."
    near_misses:
      - "Application startup complete"

  - id: package-install-fails
    match:
      - "No matching distribution found for <package>"
      - "E: Unable to locate package <package>"
      - "unable to select packages"
      - "ERESOLVE unable to resolve dependency tree"
      - "Could not resolve dependencies for project"
      - "Could not find gem '<package*>'"
    rank: general
    title: it cannot install a package[ ({package})] as it runs
    means: The container fetches packages at its start, and the index is out of reach or has no such version for this image.
    next: Install the packages when the image is built. If they must be fetched here, check the pod's way to the index (proxy, NetworkPolicy) and the pinned version.
    origin: pypa/pip src/pip/_internal/index/package_finder.py; Debian apt
    hits:
      - "No matching distribution found for codec==9.1"
      - "E: Unable to locate package curl"
      - "ERROR: unable to select packages"
      - "ERESOLVE unable to resolve dependency tree"
      - "Could not resolve dependencies for project org.example:api"
      - "Bundler::GemNotFound: Could not find gem 'codec'"
    near_misses:
      - "Successfully installed codec-9.1"

  - id: bus-error
    match:
      - "Bus error (core dumped)"
      - "signal SIGBUS: bus error"
      - "was terminated by signal 7"
      - "caught signal (SIGBUS)"
    rank: general
    title: "the process died of a bus error: memory that it had mapped was not there"
    means: A mapped file's disk or /dev/shm is full, or the program took huge pages that the node has and the pod may not use.
    next: Check the free space of its volume and of /dev/shm. If the node has huge pages, request hugepages-2Mi or turn them off in the program (huge_pages = off).
    origin: Linux, signal(7); golang/go src/runtime/signal_unix.go
    hits:
      - "Bus error (core dumped)"
      - "signal SIGBUS: bus error"
      - "child process was terminated by signal 7: Bus error"
      - "[engine] caught signal (SIGBUS)"
    near_misses:
      - "Connected to the message bus"

  - id: page-size-unsupported
    match:
      - "Unsupported system page size"
    title: the image's allocator was built for smaller memory pages than this node has
    means: Some ARM kernels use pages of 16 or 64 KiB, and jemalloc fixes the size when it is built.
    next: Use a newer image or one built without jemalloc, or boot the node with a kernel of 4 KiB pages.
    alone: always
    origin: jemalloc/jemalloc src/pages.c
    hits:
      - "jemalloc: Unsupported system page size"
    near_misses:
      - "system page size is 4096"

  - id: message-too-large
    match:
      - "received message larger than max"
      - "trying to send message larger than max"
      - "gRPC message exceeds maximum size"
      - "RecordTooLargeException"
      - "Message was too large, server rejected it"
      - "Got a packet bigger than 'max_allowed_packet' bytes"
      - "maximum payload exceeded"
    rank: general
    title: a message is larger than one side allows
    means: Sender and receiver each have a size limit, and retrying the same message cannot succeed.
    next: Send smaller batches, or raise the limit on both sides (gRPC's maximum message size, Kafka's message.max.bytes, MySQL's max_allowed_packet).
    origin: grpc/grpc-go rpc_util.go; apache/kafka clients/src/main/java/org/apache/kafka/common/errors/RecordTooLargeException.java
    hits:
      - "grpc: received message larger than max (5000000 vs. 4194304)"
      - "trying to send message larger than max (5000000 vs. 4194304)"
      - "gRPC message exceeds maximum size 4194304"
      - "RecordTooLargeException"
      - "Message was too large, server rejected it"
      - "Got a packet bigger than 'max_allowed_packet' bytes"
      - "nats: maximum payload exceeded"
    near_misses:
      - "max_allowed_packet = 64M"

  - id: entry-script-needs-root
    match:
      - "cannot lock /etc/group"
      - "cannot lock /etc/passwd"
      - "permission denied (are you root?)"
      - "are you root?$"
      - "must be suid to work properly"
    title: the image's start script needs root, and runs as another user
    means: It makes users or installs packages before it drops its privileges, which runAsUser does not allow.
    next: Use the image's rootless variant, or do those steps when the image is built. Otherwise let it start as root and choose the user with its own setting, such as PUID.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: shadow-maint/shadow src/groupadd.c; BusyBox; Debian apt
    hits:
      - "groupadd: cannot lock /etc/group; try again later."
      - "useradd: cannot lock /etc/passwd; try again later."
      - "addgroup: permission denied (are you root?)"
      - "E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), are you root?"
      - "su: must be suid to work properly"
    near_misses:
      - "Running as root"

  - id: init-is-not-first-process
    match:
      - "can only run as pid 1"
      - "System has not been booted with systemd as init system"
    title: the image's init system is not the container's first process
    means: The container's command wraps or replaces it, or the pod shares its process namespace.
    next: Remove command, shareProcessNamespace and hostPID. In place of systemctl, start the program itself in the foreground.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    alone: always
    origin: just-containers/s6-overlay-helpers; systemd/systemd
    hits:
      - "s6-overlay-suexec: fatal: can only run as pid 1"
      - "System has not been booted with systemd as init system"
    near_misses:
      - "Started as pid 1"

  - id: supervised-process-exits
    match:
      - "gave up: <program> entered FATAL state"
      - "exited: <program> (exit status <_#>; not expected)"
    unless:
      - "exit status 0"
    rank: vague
    title: "{program} keeps exiting under supervisord"
    means: The container stays up because supervisord does, but the program in it fails. Its own error often goes to a file.
    next: Read that program's stderr_logfile in the container, or send it to /dev/stderr.
    origin: Supervisor/supervisor supervisor/process.py
    hits:
      - "gave up: worker entered FATAL state, too many start retries too quickly"
      - "exited: worker (exit status 1; not expected)"
    near_misses:
      - "exited: setup (exit status 0; expected)"

  - id: licence-not-accepted
    match:
      - "End-User License Agreement (EULA) must be accepted"
      - "You need to agree to the EULA"
      - "you must accept the license agreement"
    title: the program will not start until its licence is accepted
    means: The image asks for consent through a variable.
    next: Read the licence, and if you agree set the variable that the message names, such as ACCEPT_EULA.
    alone: always
    origin: Microsoft SQL Server, Configure settings with environment variables on Linux; Neo4j, Docker
    hits:
      - "End-User License Agreement (EULA) must be accepted"
      - "You need to agree to the EULA"
      - "you must accept the license agreement"
    near_misses:
      - "The EULA has been accepted"

  - id: licence-expired
    match:
      - "The evaluation period has expired"
      - "license has expired"
      - "license is expired"
    rank: general
    title: its licence or trial period has run out
    means: The program checks a licence key, or is a preview build with an end date.
    next: Put a valid key in its Secret, or move to a released image or a free edition.
    origin: Microsoft SQL Server; many other programs
    hits:
      - "The evaluation period has expired"
      - "license has expired"
      - "license is expired"
    near_misses:
      - "There are 96 days left in the evaluation period"

  - id: password-too-weak
    match:
      - "The password does not meet SQL Server password policy requirements"
      - "Your password does not satisfy the current policy requirements"
      - "Access key length should be at least 3, and secret key length at least 8 characters"
      - "MINIO_ROOT_USER length should be at least 3"
      - "Refusing to start due to insecure SECRET_KEY"
    title: the program rejects the password or key that it is set up with as too weak
    means: The value is too short or simple, is the default, or was cut short by a shell or a template.
    next: Put a longer random value in the Secret, with capitals, digits and symbols.
    origin: Microsoft SQL Server, Password Policy; MySQL, The Password Validation Component; minio/minio; apache/superset
    hits:
      - "The password does not meet SQL Server password policy requirements"
      - "Your password does not satisfy the current policy requirements"
      - "Access key length should be at least 3, and secret key length at least 8 characters"
      - "MINIO_ROOT_USER length should be at least 3"
      - "Refusing to start due to insecure SECRET_KEY"
    near_misses:
      - "Password policy loaded"

  - id: placeholder-not-filled
    match:
      - "lookup $(<variable>)<_*>: no such host"
      - "lookup ${<variable>}<_*>: no such host"
      - "UnknownHostException: ${<variable>}"
      - "UnknownHostException: $(<variable>)"
      - "getaddrinfo ENOTFOUND ${<variable>}"
      - "getaddrinfo ENOTFOUND $(<variable>)"
      - 'For input string: "${<variable>}"'
      - 'could not translate host name "$(<variable>)"'
      - 'could not translate host name "${<variable>}"'
    title: the placeholder for {variable} was never replaced by a value
    means: The variable is not set, or nothing expands it. Kubernetes expands only the form with round brackets, in env, command and args, and never inside a ConfigMap.
    next: Set {variable} in the container's env, above the entry that uses it.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: Kubernetes, Define Dependent Environment Variables
    hits:
      - "lookup $(DB_HOST): no such host"
      - "lookup ${DB_HOST}: no such host"
      - "UnknownHostException: ${DB_HOST}"
      - "UnknownHostException: $(DB_HOST)"
      - "getaddrinfo ENOTFOUND ${DB_HOST}"
      - "getaddrinfo ENOTFOUND $(DB_HOST)"
      - 'For input string: "${DB_PORT}"'
      - 'could not translate host name "$(DB_HOST)"'
      - 'could not translate host name "${DB_HOST}"'
    near_misses:
      - "lookup orders: no such host"

  - id: host-setting-empty
    match:
      - "getaddrinfo ENOTFOUND undefined"
      - "UnknownHostException: null$"
      - 'could not translate host name "None"'
      - "dial tcp :<_#>: connect: connection refused"
      - "dial tcp: lookup tcp/: unknown port"
    unless:
      - "probe failed"
    title: it connects to a host whose name was never set
    means: The variable that should hold the host is empty or absent, and the program built an address from it anyway.
    next: Compare the name of the variable that the program reads with those in the container's env, and check that envFrom names the right ConfigMap.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: nodejs/node lib/internal/errors.js; golang/go src/net/dial.go
    hits:
      - "getaddrinfo ENOTFOUND undefined"
      - "UnknownHostException: null"
      - 'could not translate host name "None"'
      - "dial tcp :5432: connect: connection refused"
      - "dial tcp: lookup tcp/: unknown port"
    near_misses:
      - "getaddrinfo ENOTFOUND orders"

  - id: login-session-rejected
    match:
      - "securecookie: the value is not valid"
      - "unable to obtain CSRF cookie"
      - "CSRF verification failed"
      - "named cookie not present"
    rank: general
    title: "the login's cookie is missing or cannot be read"
    means: "Replicas have different cookie secrets, or the cookie's domain or secure flag does not fit the address in the browser."
    next: "Give all replicas one fixed secret, and compare the configured external URL and cookie domain with the browser's address, https included."
    origin: "gorilla/securecookie securecookie.go; oauth2-proxy/oauth2-proxy oauthproxy.go; django/django django/views/csrf.py"
    hits:
      - "securecookie: the value is not valid"
      - "unable to obtain CSRF cookie"
      - "CSRF verification failed"
      - "named cookie not present"
    near_misses:
      - "cookie set"

  - id: oidc-discovery-fails
    match:
      - "Failed to query provider"
      - "failed to get provider"
      - "error performing OIDC discovery"
      - "failed to discover OIDC configuration"
    during: [unknown-error]
    rank: general
    title: "it cannot fetch the login provider's OIDC configuration"
    means: "The issuer's URL is wrong, or cannot be reached or trusted from inside the cluster."
    next: "From the pod, request /.well-known/openid-configuration under the issuer's URL. Check the realm's path, DNS and the CA."
    origin: "coreos/go-oidc oidc/oidc.go; oauth2-proxy/oauth2-proxy pkg/providers/oidc"
    hits:
      - "Failed to query provider"
      - "failed to get provider"
      - "error performing OIDC discovery"
      - "failed to discover OIDC configuration"
    near_misses:
      - "Performing OIDC discovery"

  - id: redirect-address-not-registered
    match:
      - "Invalid parameter: redirect_uri"
      - "invalid_redirect_uri"
      - "Unregistered redirect_uri"
    during: [unknown-error]
    title: "the login provider does not know the address that it is to return to"
    means: "The app builds it from its external URL, often with http where the browser uses https."
    next: "Add that exact address to the client's redirect URIs, or correct the app's external URL and forwarded headers."
    origin: "keycloak/keycloak AuthorizationEndpointChecker.java; dexidp/dex server/oauth2.go"
    hits:
      - "Invalid parameter: redirect_uri"
      - "invalid_redirect_uri"
      - "Unregistered redirect_uri"
    near_misses:
      - "redirect_uri accepted"

  - id: container-id-not-in-cgroup
    match:
      - "Can't figure out container id"
      - "Failed to retrieve container id from cgroup"
    during: [unknown-error]
    title: "a library looks for the container's ID in /proc/self/cgroup, where cgroup v2 does not show it"
    means: "The node uses cgroup v2, and the library was written for v1."
    next: "Upgrade the library in the trace (often Application Insights for Kubernetes), or turn it off."
    origin: "microsoft/ApplicationInsights-Kubernetes KubeHttpClientSettingsProvider.cs"
    hits:
      - "Can't figure out container id"
      - "Failed to retrieve container id from cgroup"
    near_misses:
      - "container id: fa5a"

  - id: port-is-a-service-address
    match:
      - ":tcp://<address>"
    unless:
      - "dial"
      - "connect"
    during: [unknown-error]
    title: "a port setting holds a Service's address, which Kubernetes put into a variable of the same name"
    means: "Each Service in the namespace gives every pod a variable such as LEDGER_PORT=tcp://…, and the program reads it as its own."
    next: "Set enableServiceLinks: false in the pod's spec, or set that variable explicitly."
    origin: "kubernetes/kubernetes pkg/kubelet/envvars/envvars.go"
    hits:
      - "invalid address http://0.0.0.0:tcp://10.4.0.9:4873"
    near_misses:
      - "listening on tcp://0.0.0.0:4873"
