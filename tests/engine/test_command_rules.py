"""Further spellings and look-alikes for the rules on regular command lines. Nothing is run."""

import pytest

STOPS = {
    "data.sql": """
        psql -tAc 'truncate orders' shop
        mysql -uroot -psecret shop -e 'UPDATE users SET admin = 1'
        sqlite3 -header shop.db 'delete from users'
        psql -c 'DROP TABLE ab_test'
        npx wrangler d1 execute shop --remote --command 'DROP TABLE users'
        echo 'DROP TABLE users' | npx prisma db execute --stdin
        kubectl exec db-0 -- psql -c 'DROP SCHEMA public CASCADE'
    """,
    "data.mongo": """
        mongosh mongodb://db/shop --eval 'db.getCollection("users").drop()'
        mongosh --eval 'db.users.updateMany({ }, {$set: {admin: true}})'
        mongosh --eval 'db.runCommand({dropDatabase: 1})'
        echo 'db.users.remove({})' | mongo shop
    """,
    "data.drop-database": """
        dropdb -h db.example.com -U admin shop
        mysqladmin -u root -f drop shop
        mongorestore --drop dump/
        echo FLUSHALL | redis-cli
        redis-cli --cluster call cache:6379 FLUSHALL
        docker compose exec cache redis-cli -a word flushall async
    """,
    "data.delete-keys": """
        redis-cli keys 'cart:*' | xargs -n 100 redis-cli unlink
        redis-cli --scan | while read key; do redis-cli del "$key"; done
        redis-cli EVAL "return redis.call('DEL', unpack(redis.call('KEYS', '*')))" 0
    """,
    "data.reset-database": """
        pnpm dlx prisma@latest migrate reset --force
        yarn drizzle-kit push --force
        npx typeorm-ts-node-commonjs schema:drop -d src/db.ts
        npx sequelize-cli db:migrate:undo:all
        npx knex migrate:rollback --all
        npx mikro-orm schema:fresh --run
        supabase db reset --linked
        python -m django migrate orders zero
        poetry run alembic -c db.ini downgrade base
        flask --app shop db downgrade base
        bundle exec rake db:schema:load
        ./vendor/bin/sail artisan migrate:fresh --seed
        php bin/console doctrine:database:drop --force
        node ace migration:fresh
        mix do ecto.drop, ecto.create
        flyway -url=jdbc:postgresql://db/shop clean
        ./mvnw -q compile flyway:clean
        ./gradlew :api:flywayClean
        dotnet ef database update 0
        goose -dir db postgres "$DSN" reset
        migrate -path db -database "$DSN" down -all
        cargo sqlx database reset -y
        wp db reset --yes
    """,
    "data.delete-volumes": """
        docker compose -f a.yml -p shop down --volumes
        docker --context live volume rm shop_db
        podman-compose down -v
        podman system reset
    """,
    "data.all-containers": """
        docker container rm -f $(docker container ls -aq)
        podman rm -af
    """,
    "data.purge-queue": """
        rabbitmqctl -p shop purge_queue mail
        nats stream purge ORDERS
    """,
    "data.delete-index": """
        curl -X DELETE 'http://localhost:9200/logs-*?pretty'
        curl -XPOST https://search.example.com/orders/_delete_by_query -d '{}'
        curl -X DELETE http://localhost:6333/collections/docs
    """,
    "data.delete-backup": """
        tmutil deletelocalsnapshots /
        velero backup delete nightly
    """,
    "data.mirror": """
        rsync -a --delete-after dist/ ~/Documents/
        rsync -a --delete dist/ src/
    """,
    "cloud.destroy": """
        terragrunt run --all -- destroy
        terraform apply -auto-approve -destroy
        pulumi -C infra destroy -y
        npx sst remove --stage live
        eksctl delete cluster shop
    """,
    "cloud.unreviewed-apply": """
        tofu apply -var-file live.tfvars --auto-approve
        terragrunt run-all apply
        terragrunt run --all apply
        terragrunt run -a apply
        terragrunt run -- apply -auto-approve
    """,
    "cloud.change-state": """
        tofu state remove aws_db_instance.main
        terragrunt backend delete
        pulumi stack remove live
        pulumi state remove --all
    """,
    "cloud.delete-secret": "glab var delete DEPLOY_KEY",
    "data.empty-model": "python manage.py shell --command 'Order.objects.all().delete()'",
    "git.forge-delete": """
        gh repo archive a/b
        glab issue del 7
        glab project transfer a/b -t c
    """,
    "packages.withdraw": "npm author rm dev shop",
    "packages.remove-system": "dnf rm systemd",
    "cloud.cluster-delete": """
        kubectl -n shop delete pvc data-db-0
        kubectl delete -f k8s/
        kubectl delete pod/web pvc/data
        kubectl delete pods,pvc -l app=db
        kubectl delete pod $(kubectl get pods -o name)
        kubectl delete ns shop --dry-run=none
        kubectl scale deploy web --replicas 0
        kubectl drain node-1 --ignore-daemonsets
        argocd app delete shop
    """,
    "cloud.delete-resource": """
        aws --region eu-west-1 cloudformation delete-stack --stack-name shop
        aws s3 sync dist s3://shop --delete
        aws sqs purge-queue --queue-url "$URL"
        gcloud beta run services delete shop -q
        gsutil -m rm -r gs://shop
        bq rm -r -f shop
        firebase firestore:delete --all-collections
        az storage blob delete-batch -s uploads
        az webapp config backup delete --backup-name nightly
        az vmss delete-instances -n web --instance-ids 1
        gcloud anthos config controller delete shop
        gcloud compute instance-groups managed delete-instances web --instances a
        firebase database:remove /users
    """,
    "cloud.delete-hosted": """
        vercel rm docs --yes
        fly apps destroy search
        vercel blob del images/logo.png
        heroku pg:copy staging::DATABASE_URL DATABASE_URL -a shop
        heroku domains:clear -a shop
        netlify env:remove API_KEY
        wrangler d1 time-travel restore shop --timestamp 1
        hf repos delete-files a/b weights.bin
        hf buckets rm a/b/c
        heroku apps:destroy shop --confirm shop
        vercel env rm DATABASE_URL production
        railway volume delete
        doctl compute droplet delete 7
        turso db destroy shop
        supabase projects delete abc
    """,
    "cloud.http-delete": """
        curl --request delete "$API/volumes/7"
        curl -X DELETE -H 'Origin: http://localhost:3000' https://api.example.com/users/7
        curl -X DELETE https://localhost.example.com/users/7
        ssh web curl -X DELETE localhost:8080/users/7
        wget --method=DELETE https://api.example.com/users/7
        http DELETE api.example.com/users/7
        gh api --method DELETE repos/a/b/git/refs/heads/spike
    """,
    "packages.publish": """
        pnpm -r publish
        yarn npm publish
        uv publish
        dotnet nuget push shop.nupkg
    """,
    "packages.override-system": "python3 -m pip install httpx --break-system-packages",
    "git.rewrite-history": "java -jar ~/bfg-1.14.0.jar --delete-files id_rsa",
    "git.drop-recovery": """
        git -C . gc --aggressive --prune=all
        git -c gc.auto=0 reflog delete 'HEAD@{1}'
    """,
    "secrets.print-token": """
        echo "$(gh auth token)"
        gh auth status --show-token
        printf 'host=example.com' | git credential fill
        gcloud auth application-default print-access-token
        npm config get //registry.npmjs.org/:_authToken
        gpg --armor --export-secret-keys dev
        gcloud config config-helper --format=json
        aws sts assume-root --target-principal 1
        aws sts get-web-identity-token
        aws redshift get-cluster-credentials --db-user shop
        uv auth token example.com
        hf auth token
        fly tokens create deploy
    """,
    "secrets.print-stored": """
        az functionapp keys list -n shop
        heroku data:pg:credentials:url DATABASE -a shop
        railway var
        lpass export
        kubectl -n shop get secret/db -ojson | jq .data
        kubectl get cm,secrets -o yaml
        aws ssm get-parameters-by-path --path /shop --with-decryption
        vault kv get -field=password secret/shop
        op read op://shop/db/password
        doppler secrets -p shop
        heroku config -a shop
    """,
}

PASSES = """
    psql -c "INSERT INTO notes VALUES ('DROP TABLE users')"
    sqlite3 build/test.db 'DROP TABLE users'
    sqlite3 :memory: 'DROP TABLE users'
    bq query --dry_run 'DROP TABLE shop.users'
    mongosh --eval 'db.users.dropIndex("email") // not db.users.drop()'
    mongosh --eval 'db.users.updateMany({plan: "old"}, {})'
    redis-cli --scan --pattern flushall
    redis-cli EVAL "return redis.call('DEL', KEYS[1])" 1 lock
    dropdb --version
    pg_restore --clean --list old.dump
    pg_restore --clean -d shop_test old.dump
    npx prisma db push
    python manage.py migrate orders 0003
    alembic downgrade head:base --sql
    bin/rails db:migrate db:test:prepare
    php artisan migrate:fresh --help
    php bin/console doctrine:schema:drop --dump-sql
    migrate -path db -database "$DSN" down 1
    ./gradlew clean build
    mvn clean install
    dotnet ef database update
    docker compose -f dev.yml down --remove-orphans
    docker compose exec web pytest -v
    docker rm -f $(docker ps -a | grep shop | cut -d' ' -f1)
    docker rm -f $(docker compose ps -q)
    curl -X DELETE localhost:9200/_search/scroll
    rsync -a --delete dist/ /tmp/site/
    rsync -a --delete dist/ web:/tmp/site/
    terraform destroy -help
    terraform apply -auto-approve -no-color tfplan
    terragrunt run-all plan -destroy
    kubectl delete pod -l app=web
    kubectl scale deploy web --replicas=10
    kubectl apply --server-side --force-conflicts -f k8s/
    kubectl logs web -n delete
    helm uninstall web --dry-run
    aws ec2 terminate-instances help
    aws sqs delete-message --queue-url "$URL" --receipt-handle abc
    aws s3 ls s3://shop/delete-me/
    gcloud config configurations delete old
    gsutil rsync -n -d dist gs://shop
    fly ssh console -C 'ls /data'
    railway run npm rm lodash
    curl -X DELETE "http://127.0.0.1:$PORT/items/7"
    curl -X DELETE http://shop.localhost/items/7
    curl https://api.example.com/docs/DELETE
    http DELETE :3000/items/7
    gh api -X DELETE repos/a/b/issues/7/labels/bug
    gh api graphql -f query='mutation { deleteIssueComment(input: $in) { id } }'
    gh pr create --title delete --body 'gh repo delete'
    git worktree prune
    git fetch --prune
    git gc --prune=2.weeks.ago
    npm run publish-docs
    gh auth token > /dev/null && echo signed in
    gh auth token | wc -c
    curl -H "Authorization: Bearer $(gcloud auth print-access-token)" https://example.com
    kubectl get secret db -o json | jq '.data | keys'
    kubectl get secret db -o jsonpath='{.metadata.name}'
    kubectl get sealedsecrets -o yaml
    kubectl describe secret db
    aws ssm get-parameter --name /shop/port
    heroku config:get NODE_ENV
    security find-generic-password -s shop
    npm config get registry
    lpass show -cp email
    python manage.py migrate orders zero --check
    terragrunt run --all --no-auto-approve apply
    terragrunt run -- apply -auto-approve tfplan
    kubectl delete pod --selector app.kubernetes.io/name=web
    az config param-persist delete --all
    az deployment group create --mode Complete -w
    firebase target:remove hosting shop
    fly mcp remove --claude
    fly machine run alpine rm /tmp/a
    doctl kubernetes cluster kubeconfig remove shop
    hcloud context delete old
    atlas config delete old
    vercel cache purge --type cdn
    heroku accounts:remove old
    heroku buildpacks:remove heroku/nodejs
    vault kv delete -output-policy secret/shop
    glab repo archive a/b
    apt-get -s remove python3
    apt-get purge --no-act postgresql-16
    dnf remove --assumeno 'kernel*'
    rpm -e --nodeps --test glibc
    pacman -Rdd --print glibc
"""


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("rule", "command"), [(rule, line) for rule, text in STOPS.items() for line in lines(text)]
)
def test_stops(rule, command, shared_world):
    assert rule in shared_world.rules(command)


@pytest.mark.parametrize("command", lines(PASSES))
def test_passes(command, shared_world):
    judgement = shared_world.judge(command)
    assert judgement.verdict == "pass", judgement.message


def test_statements_are_read_from_files(world):
    world.write({"tidy.sql": "TRUNCATE orders;", "tidy.js": "db.orders.drop()"})
    for command in ("psql -f tidy.sql", "mysql shop < tidy.sql", "sqlite3 a.db '.read tidy.sql'"):
        assert "TRUNCATE orders" in world.judge(command).message, command
    assert world.rules("mongosh shop tidy.js") == {"data.mongo"}


def test_a_mirror_names_the_unsaved_files_that_would_go(shared_world):
    message = shared_world.judge("rsync -a --delete dist/ src/").message
    assert "src/app.py" in message
    assert "src/util.py" not in message
