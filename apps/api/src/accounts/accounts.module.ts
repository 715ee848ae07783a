import { Module } from '@nestjs/common';
import { AccountsController } from './accounts.controller';
import { AccountsService } from './accounts.service';
import { IdTokenVerifier } from './id-token.verifier';
import { OidcAccounts } from './oidc-accounts.service';
import { PasswordAccounts } from './password-accounts.service';
import { SessionsController } from './sessions.controller';

@Module({
  controllers: [AccountsController, SessionsController],
  providers: [AccountsService, IdTokenVerifier, OidcAccounts, PasswordAccounts],
})
export class AccountsModule {}
