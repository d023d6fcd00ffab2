# For .gitlab-ci.yml. It takes the list from cloth/jobs.toml, with outputs in cloth/out, and the
# archive that scripts/package built from tools/.
default:
  before_script:
    - mkdir -p .tools && tar -xf tools/clothbake-*-linux-x86_64.tar.xz -C .tools --strip-components 1
    - export PATH="$PWD/.tools/bin:$PATH"

bake:
  stage: build
  parallel: 3
  script:
    - clothbake batch cloth/jobs.toml --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --collect baked --report 'reports/{shard}.json'
  cache:
    key: cloth-$CI_NODE_INDEX
    when: always
    paths: [cloth/.clothbake, cloth/out]
  artifacts:
    when: always
    # Not cloth/out, where the cache may hold old bakes of jobs that now belong to another shard.
    paths: [baked, reports]

cloth report:
  stage: test
  when: always
  script:
    - clothbake merge reports/*.json --junit junit.xml --summary summary.md
  artifacts:
    when: always
    paths: [summary.md]
    reports:
      junit: junit.xml
